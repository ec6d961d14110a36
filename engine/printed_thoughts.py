"""Reasoning that a server should have taken out of the model's text."""

import re

_TAG = r"(?:\w{1,12}:)?(?:think(?:ing)?|thought)>"
_BEGINNING = re.compile(rf"<{_TAG}|\[THINK]|◁think▷|<\|channel>thought|<\|channel\|>analysis")
_END = re.compile(rf"</{_TAG}|\[/THINK]|◁/think▷|<channel\|>|<\|end\|>(?=<\|start)")
_ANSWER = re.compile(r"\s*(?:(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>)?")


def without_thought(text: str) -> str:
    """What follows the reasoning, which is nothing while that goes on."""
    if _BEGINNING.match(text.lstrip()):
        end = _END.search(text)
        return _after(end) if end else ""
    end = unopened_end(text)
    return _after(end) if end else text


def unopened_end(text: str) -> re.Match[str] | None:
    """Many chat templates put the opening tag in the prompt, so that the reply has only the closing one."""
    end = _END.search(text)
    if end is None or _BEGINNING.search(text, 0, end.start()):
        return None
    is_quoted = text[: end.start()].endswith(("`", '"')) and text[end.end() :].startswith(("`", '"'))
    return None if is_quoted else end


def _after(end: re.Match[str]) -> str:
    return _ANSWER.sub("", end.string[end.end() :], count=1)
