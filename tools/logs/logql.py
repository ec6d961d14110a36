"""LogQL that finds a regular expression in a record's line, and in what OpenTelemetry keeps beside the line."""

import json

from tools.logs.otlp import EXCEPTION

SEARCHED_METADATA = ("severity_text", "detected_level", "level", *EXCEPTION, "trace_id")

# Loki rewrites a pattern that looks simple into plain searches, and gets some wrong: `a.*b|a.*c` finds nothing.
# It leaves alone any pattern that has this in it.
_ANYTHING = "(?s:.*)"


def narrowed(query: str, regex: str) -> list[str]:
    """Two queries, since no filter spans both a line and its metadata. No record is in both answers."""
    is_a_word = regex.isascii() and regex.replace("\\ ", "").isalnum()  # which Loki finds faster by itself
    in_line = quoted(f"(?i){regex}" if is_a_word else f"(?i)(?:{regex}){_ANYTHING}")
    in_value = quoted(f"(?i){_ANYTHING}(?:{regex}){_ANYTHING}")
    in_metadata = " or ".join(f"{name}=~{in_value}" for name in SEARCHED_METADATA)
    return [f"{query} |~ {in_line}", f"{query} !~ {in_line} | {in_metadata}"]


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # LogQL's strings are Go's, which take JSON's escapes
