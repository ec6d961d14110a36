"""The service behind a pod, container or file name, so that metrics and logs speak of the same thing."""

import re

# Kubernetes draws its suffixes from this alphabet, which has no vowels so that they never spell a word.
_RANDOM = "[bcdfghjklmnpqrstvwxz2456789]"
POD_SUFFIX = f"(?:-(?:{_RANDOM}{{6,10}}|[0-9]{{8,10}}))?-{_RANDOM}{{5}}"  # PromQL reads this too
_POD_SUFFIX = re.compile(f"{POD_SUFFIX}$")


def service_of_pod(pod: str) -> str:
    """`cart-5f6585d649-fnmft` is a pod of `cart`."""
    return _POD_SUFFIX.sub("", pod)
