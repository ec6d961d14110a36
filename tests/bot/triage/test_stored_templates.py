from bot.incidents.sameness import is_like
from tools.diagnosis.types import Diagnosis


def test_a_lesson_from_when_the_lines_header_was_misread_still_applies():
    now = Diagnosis(signature=("log: deadlock detected",))
    assert is_like(None, ["log: +<*> [<*>] ERROR: deadlock detected"], now)
    assert not is_like(None, ["log: no deadlock detected"], now)
