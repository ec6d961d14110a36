"""Markdown as a terminal draws it."""

from markdown_it import MarkdownIt
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Markdown
from rich.syntax import Syntax


class _OnlyWebLinks(MarkdownIt):
    """Or `[E1]: payments.log` would vanish, and make each `[E1]` a link to nowhere."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("http://", "https://"))


# Rich's own parser would take `<none>` for HTML, and drop it.
_PARSER = _OnlyWebLinks("js-default").disable("image")


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Syntax(str(self.text).rstrip(), self.lexer_name, theme="ansi_dark", word_wrap=True, padding=(0, 0, 0, 2))


class Prose(Markdown):
    elements = Markdown.elements | {"fence": _Code, "code_block": _Code}

    def __init__(self, markdown: str) -> None:
        super().__init__("")
        self.parsed = _PARSER.parse(markdown)
        for token in (child for block in self.parsed for child in block.children or ()):
            if token.type == "softbreak":  # as in Slack, a new line is a new line
                token.type = "hardbreak"
