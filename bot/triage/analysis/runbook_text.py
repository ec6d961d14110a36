"""A note as a report shows it: with the alert's labels filled in, and its first steps picked out. No I/O."""

import re
from collections.abc import Iterator, Mapping

from bot.incidents.report import RunbookNote
from engine.memory.note import Note
from engine.redact import redact
from engine.text import clip, one_line

MAX_LENGTH = 12_000
FIRST_STEPS = 2
STEP_LENGTH = 140  # a longer one gives its first sentence

_PLACEHOLDER = re.compile(
    r"\$\{(\w+)\}|\$([A-Z][A-Z_]*)\b|\{\{ ?(?:\$labels|\.Labels|\.CommonLabels)\.(\w+) ?\}\}"
    r"|<(?:value of )?(?:my[-_]|your[-_])?([A-Za-z_-]+)(?: label from alert)?>"
)
_SENTENCE_END = re.compile(r"(?<=[a-z`)]\.) (?=[A-Z])|(?<=。)")
_OTHER_NAMES = {"pvc": "persistentvolumeclaim", "mount": "mountpoint", "ns": "namespace"}
_NOT_LABELS = {"path", "home", "user", "name", "summary", "details", "code", "table"}  # the shell's, and HTML's
# People paste these commands, so a value is filled in only if it means nothing to a shell or to Markdown.
_HARMLESS = re.compile(r"[\w/][\w@%+=:,./-]{0,200}", re.ASCII)
_OF_STEPS = re.compile(
    r"check|diagnos|step|mitigat|fix|troubleshoot|investigat|action|resol|排查|检查|步骤|处理|诊断", re.I
)


def as_shown(note: Note, alert_name: str, labels: Mapping[str, str]) -> RunbookNote:
    text = clip(_filled(redact(note.opened_at(alert_name).body), labels), MAX_LENGTH)
    found = list(_steps_in(text))
    section = next((heading for heading, _ in found if heading), "")
    steps = [step for heading, step in found if heading == section and not step.endswith((":", "："))]
    return RunbookNote(file=note.file, title=redact(note.title), steps=steps[:FIRST_STEPS], text=text)


def _filled(text: str, labels: Mapping[str, str]) -> str:
    values = {name.lower(): value for name, value in labels.items() if _HARMLESS.fullmatch(value)}

    def fill(found: re.Match[str]) -> str:
        name = found[found.lastindex or 0].lower().replace("-", "_")
        if name in _NOT_LABELS and not found[3]:
            return found[0]
        return values.get(name) or values.get(_OTHER_NAMES.get(name, name.removesuffix("_name"))) or found[0]

    return _PLACEHOLDER.sub(fill, text[: MAX_LENGTH + 1])


def _steps_in(text: str) -> Iterator[tuple[str, str]]:
    """Each paragraph or item with the command below it, and its heading if that promises steps."""
    from markdown_it import MarkdownIt  # most alerts have no note

    tokens = [each for each in MarkdownIt("js-default").parse(text) if not each.type.endswith("_close")]
    heading, lead_in = "", ""
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        opener = before.type if before and token.type == "inline" else ""
        if opener == "heading_open":
            heading = token.content if _OF_STEPS.search(token.content) else ""
        elif token.type in ("fence", "code_block"):
            lines = (line.strip().removeprefix("$ ") for line in token.content.replace("\\\n", " ").splitlines())
            command = next((line for line in lines if line and not line.startswith("#")), "")
            yield heading, one_line(f"{lead_in} `{command.replace('`', chr(39))}`")
            lead_in = ""
        elif opener == "paragraph_open" and token.level <= 3 and not token.content.startswith(("<", "{{")):
            pieces = (
                f"`{p.content}`" if p.type == "code_inline" else p.content or " " * ("break" in p.type)
                for p in token.children or ()
            )
            words = one_line("".join(pieces))
            words = _SENTENCE_END.split(words)[0] if len(words) > STEP_LENGTH else words
            if after and after.type in ("fence", "code_block"):
                lead_in = words
            elif heading or token.level > 1:  # prose is a step only where a heading says so
                yield heading, words
