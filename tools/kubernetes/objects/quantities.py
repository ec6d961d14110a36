"""Amounts such as `250m` and `1.5Gi`."""

import re

_QUANTITY = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)([numkKMGTPE]?)(i?)")
_POWERS = {"n": -3, "u": -2, "m": -1, "": 0, "k": 1, "K": 1, "M": 2, "G": 3, "T": 4, "P": 5, "E": 6}


def quantity(text: str | None) -> float:
    """In cores, bytes or pieces. What is not set is 0."""
    if not (found := _QUANTITY.fullmatch(str(text or ""))):
        return 0
    number, prefix, is_binary = found.groups()
    return float(number) * (1024.0 if is_binary else 1000.0) ** _POWERS[prefix]


def written_amount(resource: str, amount: float) -> str:
    """As it would be written in a manifest."""
    if resource.endswith("cpu"):
        return f"{amount:g}" if amount >= 1 else f"{round(amount * 1000)}m"
    if resource.endswith(("memory", "storage")):
        return f"{round(amount / 2**30, 1):g}Gi" if amount >= 2**30 else f"{round(amount / 2**20, 1):g}Mi"
    return f"{amount:g}"
