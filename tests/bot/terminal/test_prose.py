import pytest
from rich.console import Console

from bot.terminal.prose import Prose


@pytest.mark.parametrize("text", ["E11000 and error[E0382]", "[E1]: payments.log\n\nDry [E1].", "Dry [E1](payments)."])
def test_what_is_in_brackets_is_shown_as_written(text):
    console = Console(width=80)
    with console.capture() as shown:
        console.print(Prose(text))
    assert shown.get().split() == text.split()
