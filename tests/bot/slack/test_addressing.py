import pytest

from bot.slack.addressing import is_for_bot
from bot.slack.incoming import read, unescape

ME = "UME"
ANSWERED = ["alice* why is it slow?", "bot It is the disk."]
INCIDENT = ["bot HighLatency is firing", "bot payments is the cause."]


def judge(*lines):
    """Each line is a speaker and their words. A star marks a message that was for the bot."""
    thread, heard = [], set()
    for ts, line in enumerate(lines):
        speaker, text = line.split(" ", 1)
        thread.append(read({"ts": str(ts), "user": ME if speaker == "bot" else speaker.rstrip("*"), "text": text}, ME))
        heard |= {str(ts)} if speaker.endswith("*") else set()
    return is_for_bot(thread[-1], thread[:-1], heard)


@pytest.mark.parametrize(
    "thread",
    [
        [*ANSWERED, "alice and the database"],
        [*ANSWERED, "alice I'm seeing it on cart too"],
        [*ANSWERED, "bob since when?"],
        [*ANSWERED, "bob thanks!", "alice which disk?"],
        [*INCIDENT, "alice show me the logs"],
        [*INCIDENT, "alice 为什么是 payments"],
        [*INCIDENT, "alice on it", "alice what changed?"],
        [*INCIDENT, "alice on it", "bot The fix held.", "bob what was it?"],
        [*INCIDENT, "alice <@UBOB> look", "bob stop"],
        [*INCIDENT, "alice <@UBOB> look", "bob pulse, is cart affected"],
        ["alice* is it slow?", "bot Shall I check the logs?", "alice yes please"],
        ["alice* 慢吗", "bot 要查日志吗？", "alice 好的"],
    ],
    ids=lambda thread: thread[-1],
)
def test_it_answers(thread):
    assert judge(*thread)


@pytest.mark.parametrize(
    "thread",
    [
        [*ANSWERED, "alice <@UBOB> did you deploy?"],
        [*ANSWERED, "alice <!here> anyone around?"],
        [*ANSWERED, "alice <@UBOB> did you deploy?", "bob yes, at two. Why?"],
        [*ANSWERED, "alice <@UBOB> did you deploy?", "bob at two", "alice can you roll it back?"],
        [*ANSWERED, "alice <@UBOB> did you deploy?", "bot The fix held.", "bob which service?"],
        [*ANSWERED, "alice ok, thanks :pray:"],
        [*ANSWERED, "alice :+1:"],
        [*ANSWERED, "alice 好的，谢谢"],
        [*INCIDENT, "alice I'm on it"],
        [*INCIDENT, "alice 我来看看"],
        [*INCIDENT, "alice looking", "bob need a hand?"],
    ],
    ids=lambda thread: thread[-1],
)
def test_it_stays_out(thread):
    assert not judge(*thread)


@pytest.mark.parametrize(
    ("wire", "typed"),
    [
        ("a &lt; b &amp;&amp; c &amp;gt; &copy", "a < b && c &gt; &copy"),
        ("ping <http://db.internal|db.internal>", "ping db.internal"),
        ("<https://a.test/?x=1&amp;y=2>", "https://a.test/?x=1&y=2"),
        ("<https://a.test/r|the runbook>", "the runbook (https://a.test/r)"),
        ("<#C01|ops> <!here> <!subteam^S01|@sre>", "#ops @here @sre"),
        ("pg://app:<mailto:pw@db.test|pw@db.test>", "pg://app:pw@db.test"),
    ],
)
def test_markup_is_taken_off(wire, typed):
    assert unescape(wire) == typed
