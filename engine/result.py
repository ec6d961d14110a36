"""What a tool hands back."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "empty", "error"]


@dataclass(frozen=True)
class Result:
    """`text` is the digest that the model reads. `detail` is the whole, which `read_evidence` pages into.

    "Nothing matched" is a finding and has the status `empty`. A failure is not, and has the status `error`.
    """

    text: str
    status: Status = "ok"
    detail: str | None = None
    query: str | None = None  # what was asked of the source; by default, the call's arguments
    link: str | None = None
    code: str | None = None


class ToolError(Exception):
    """A failure that the tool foresaw. The message names the cause and, where it can, the way out."""

    def __init__(self, message: str, code: str = "ERR_FAILED") -> None:
        super().__init__(message)
        self.code = code

    def as_result(self) -> Result:
        return Result(str(self), status="error", code=self.code)
