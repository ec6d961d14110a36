"""`chat` with its lines piped in. `test_screen.py` has it on a terminal."""

from pathlib import Path

import pytest

from tests.fakes.model import calls, fails, says


def test_it_remembers_until_reset_and_ends_at_quit(pulseagent, model):
    served = model([says("One."), says("Two."), says("Three.")])
    ran = pulseagent("chat", stdin="\ufefffirst\r\n\nsecond\ncontext\n/reset\n/var/log is full\nQuit\nnever asked\n")
    assert ran.status == 0
    assert [len(body["messages"]) for body in served.requests] == [2, 4, 2]
    assert served.requests[0]["messages"][-1]["content"].endswith("terminal: first")
    assert served.requests[2]["messages"][-1]["content"].endswith("/var/log is full")
    assert "4 messages" in ran.out


def test_it_goes_on_after_a_failure(pulseagent, model):
    model([fails(400, "No."), says("Yes.")])
    ran = pulseagent("chat", stdin="one\n/file missing.txt\ntwo\n")
    assert (ran.status, ran.out.strip()) == (0, "Yes.")
    assert "I could not answer" in ran.err
    assert "There is no file missing.txt" in ran.err


@pytest.mark.parametrize("typed", ["my notes.md", "'my notes.md'", r"my\ notes.md"])
def test_a_file_goes_with_the_next_question_only(pulseagent, model, typed):
    served = model([says("One."), says("Two.")])
    Path("my notes.md").write_text("Drain the node first.")
    ran = pulseagent("chat", stdin=f"/file {typed}\n\nand then?\n/evidence [e1]\n")
    assert ["Drain the node" in body["messages"][-1]["content"] for body in served.requests] == [True, False]
    assert "Drain the node" in ran.out.partition("E1 read_document")[2]


def test_commands_need_no_model(pulseagent):
    ran = pulseagent("chat", stdin="/help\n/pulse memory disk full\n/stauts\n/fiel x\n/approve\n/investigate\n")
    assert "`/ping HOST [COUNT]`" in ran.out
    assert "disk-full.md" in ran.out
    assert "Did you mean `/status`" in ran.out
    assert "Did you mean `/file PATH`" in ran.out
    assert "investigate" not in ran.out


def test_a_persona_is_kept_for_later(pulseagent, model):
    served = model([says("Yes.")])
    Path("pulseagent.yaml").write_text("personas: {pirate: Talk like a pirate.}")
    pulseagent("chat", stdin="/persona pirate\n")
    pulseagent("ask", "hi")
    assert "Talk like a pirate." in served.requests[0]["messages"][0]["content"]


def test_fixed_texts_follow_the_question(pulseagent, model):
    model([says("好的。")])
    assert "已重置" in pulseagent("chat", stdin="数据库还好吗\nreset\n").out


def test_a_piped_line_approves_only_by_number(pulseagent, model, actions):
    model([calls(("restart_service", {"service": "cart"})), says("Proposed."), says("What?")])
    assert "pulseagent approve 1" in pulseagent("chat", stdin="fix it\ny\n").out
    assert not Path("restarted-cart").exists()
    assert "and done" in pulseagent("chat", stdin="/approve 1\n").out
    assert Path("restarted-cart").exists()
