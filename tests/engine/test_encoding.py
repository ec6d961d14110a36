import subprocess
import sys

import pytest

from engine.encoding import encoding_of

TEXT = "订单的数据库连接失败，请检查连接池\n" * 3


@pytest.mark.parametrize("text", [TEXT, "plain English\n" * 3])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk"])
def test_text_is_read_back(text, encoding):
    content = text.encode(encoding)
    assert content.decode(encoding_of(content)) == text


def test_a_sample_may_end_inside_a_character_but_one_last_accent_is_no_such_cut():
    assert encoding_of(TEXT.encode()[:-2]) == "utf-8"
    assert encoding_of("Le disque est saturé".encode("cp1252"), "cp1252") == "cp1252"


def test_utf_8_needs_no_detector():
    code = f"import sys, engine.encoding as e; e.encoding_of({TEXT.encode()!r}); print('chardet' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
