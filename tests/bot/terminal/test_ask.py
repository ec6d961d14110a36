import os
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

from bot.terminal import uploads
from tests.fakes.model import calls, fails, says
from tools.documents.limits import MAX_FILE_BYTES

LOG = "".join(f"2026-03-04T05:06:{n % 60:02}Z INFO served order {n}\n" for n in range(5000))
LOG += "2026-03-04T05:07:00Z ERROR the card gateway refused us\n"


def last_sent(served):
    return served.requests[-1]["messages"][-1]["content"]


def test_a_pipe_gets_the_markdown_and_nothing_else(pulseagent, model):
    answer = "# Cause\n\n**cart** is `<none>`, " + "and so on " * 30 + "[E1]."
    served = model([calls(("read_evidence", {"id": "E9"}), text="Let me look."), says(answer)])
    ran = pulseagent("ask", "why", "so", "slow?")
    assert (ran.status, ran.out, ran.err) == (0, answer + "\n", "")
    assert served.requests[0]["messages"][-1]["content"].endswith("terminal: why so slow?")


def test_escapes_from_a_model_are_dropped(pulseagent, model):
    model([says("a\x1b[2J\x1b]0;title\x07b\x9b\r\u202ec")])
    assert pulseagent("ask", "hi").out == "abc\n"


def test_piped_input_is_digested(pulseagent, model):
    served = model([says("The gateway.")])
    assert pulseagent("ask", "why?", stdin=LOG).status == 0
    assert "Uploaded stdin" in last_sent(served)
    assert "the card gateway refused us" in last_sent(served)
    assert len(last_sent(served)) < 3000


def test_several_files_go_with_the_question(pulseagent, model):
    served = model([says("Read.")])
    Path("手册.md").write_text("Drain the node first.")
    Path("b.txt").write_text("Then reboot it.")
    assert pulseagent("ask", "how?", "--file", "手册.md", "-f", "b.txt", "-f", "-", stdin="And wait.").status == 0
    assert all(words in last_sent(served) for words in ("Drain the node", "Then reboot", "And wait."))


def test_with_no_model_a_log_is_still_digested(pulseagent):
    ran = pulseagent("ask", stdin=LOG)
    assert ran.status == 0
    assert "the card gateway refused us" in ran.out


@pytest.mark.parametrize(
    ("question", "words"), [("why is it slow?", "I have no model"), ("为什么这么慢", "尚未配置模型")]
)
def test_with_no_model_a_question_fails_in_its_language(pulseagent, question, words):
    ran = pulseagent("ask", question)
    assert (ran.status, ran.out) == (1, "")
    assert words in ran.err


def test_a_refusal_from_the_provider_fails_without_the_key(pulseagent, model):
    model([fails(401, "Incorrect key: plain-looking-words")])
    ran = pulseagent("ask", "hi", OPENAI_API_KEY="plain-looking-words")
    assert (ran.status, ran.out) == (1, "")
    assert "Check OPENAI_API_KEY" in ran.err
    assert "plain-looking" not in ran.err


def test_bytes_that_are_not_text_do_not_lose_the_question(pulseagent, model):
    served = model([says("Fine.")])
    assert pulseagent("ask", os.fsdecode(b"caf\xe9 down?")).status == 0
    assert last_sent(served).endswith("caf? down?")


def test_nothing_to_ask_is_wrong_usage(pulseagent):
    assert pulseagent("ask", " ").status == 2


@pytest.mark.parametrize(("path", "why"), [("missing.log", "No such file or directory"), (".", "Is a directory")])
def test_a_file_that_cannot_be_read_is_named(pulseagent, path, why):
    ran = pulseagent("ask", "hi", "--file", path)
    assert (ran.status, ran.err) == (1, f"pulseagent: {path}: {why}\n")


def test_input_past_the_limit_is_refused(pulseagent):
    Path("huge").touch()
    os.truncate("huge", MAX_FILE_BYTES * 100)
    for ran in pulseagent("ask", "hi", "-f", "huge"), pulseagent("ask", "hi", stdin=os.open("huge", os.O_RDONLY)):
        assert ran.status == 1
        assert "over the limit of 50 MB" in ran.err


@pytest.mark.parametrize("so_far", [b"", b"one line\n"])
def test_a_pipe_that_stays_open_is_not_waited_for(pulseagent, model, monkeypatch, so_far):
    monkeypatch.setattr(uploads, "QUIET_SECONDS", 0.1)
    served, (reading, writing) = model([says("Here.")]), os.pipe()
    os.write(writing, so_far)
    ran = pulseagent("ask", "hi", stdin=reading)
    os.close(writing)
    assert ran.out == "Here.\n"
    assert f"the {len(so_far)} bytes so far" in ran.err
    assert ("Uploaded stdin" in last_sent(served)) == bool(so_far)


def test_a_log_that_is_followed_for_ever_is_cut_off(pulseagent, monkeypatch):
    monkeypatch.setattr(uploads, "LONGEST_SECONDS", 0.5)
    reading, writing = os.pipe()

    def follow():
        with suppress(BrokenPipeError), os.fdopen(writing, "wb", buffering=0) as pipe:
            while pipe.write(b"still going\n"):
                time.sleep(0.01)

    threading.Thread(target=follow, daemon=True).start()
    ran = pulseagent("ask", stdin=reading)
    assert "has not ended" in ran.err
    assert "still going" in ran.out
