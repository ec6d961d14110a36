"""Whether a fix held, given what has been seen since it ran. No I/O."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.incidents.alert import Episode
from bot.incidents.incident import Incident
from bot.store.proposals import Ticket, Verdict
from bot.text.times import duration
from bot.triage.analysis.case import spell
from bot.triage.analysis.recovery import Reading
from engine.language import Language, Phrase

VERDICTS: dict[Verdict, Phrase] = {
    "held": Phrase("✅ The fix held", "✅ 修复有效"),
    "did_not_help": Phrase("❌ The fix did not help", "❌ 修复无效"),
    "came_back": Phrase("🔁 The problem came back", "🔁 问题再次出现"),
    "cannot_tell": Phrase("❓ I cannot tell whether the fix held", "❓ 无法判断修复是否有效"),
}
STILL_FIRING = Phrase("Not clear yet. I will give it {time}.", "尚未恢复，最多等待 {time}。")
CLEAR_SO_FAR = Phrase("Clear now. It must stay so for {time}.", "目前已恢复，需保持 {time}。")
STAYED_CLEAR = Phrase("The alert has been clear for {time} since {fix}.", "执行 {fix} 后，告警已恢复 {time}。")
ERRORS_STOPPED = Phrase("The new errors in the log have stopped.", "日志中的新错误已停止。")
NEVER_CLEARED = Phrase(
    "It is still going on {time} after {fix}. I am looking again.", "执行 {fix} {time} 后问题仍在，正在重新排查。"
)
RELAPSED = Phrase(
    "It cleared after {fix}, and then returned. I am looking again.", "执行 {fix} 后曾恢复，随后复发，正在重新排查。"
)
ERRORS_GO_ON = Phrase(
    "The alert is clear, but the new errors in the log go on.", "告警已恢复，但日志中的新错误仍在继续。"
)
NO_SIGNAL = Phrase(
    "The metrics or logs that would show it are missing or out of reach.", "所需的指标或日志缺失或无法访问。"
)

Finding = tuple[Verdict, str]  # and why


def alerts_to_watch(incident: Incident, episodes: Sequence[Episode], ticket: Ticket) -> list[Episode]:
    """The kind of alert that was diagnosed or, if that had already ended, every kind that had not.

    A thread also holds alerts that merely share a service or a node, and no fix is to blame for those.
    """
    live = {(each.name, each.service) for each in episodes if each.ends_at is None or each.ends_at > ticket.created_at}
    diagnosed = {(each.name, each.service) for each in episodes if each.labels == incident.labels}
    return [each for each in episodes if (each.name, each.service) in (live & diagnosed or live)]


def relapse(fix: Ticket, language: Language) -> str:
    return RELAPSED(language, fix=spell(fix.call))


@dataclass(frozen=True)
class Trial:
    """One look at a fix. All times are in seconds."""

    fix: str
    language: Language
    alerts: Sequence[Episode]
    ran_at: float
    patience: float
    hold: float
    now: float
    clear_since: float | None  # as of the last look
    last_look: float

    def has_stayed_clear(self, reading: Reading) -> bool:
        return reading == "clear" and self.now - (self.clear_since or self.now) >= self.hold

    def judge(self, reading: Reading, errors: Reading | None) -> Finding | None:
        """None while it is too early to say. `errors` counts only once the alert has stayed clear."""
        language, waited = self.language, self.now - self.ran_at
        if self._has_relapsed(reading):
            return "came_back", RELAPSED(language, fix=self.fix)
        if reading == "firing" and waited >= self.patience:
            return "did_not_help", NEVER_CLEARED(language, fix=self.fix, time=duration(waited, language))
        if self.has_stayed_clear(reading) and errors != "firing":
            clear_for = duration(self.now - (self.clear_since or self.now), language)
            said = [STAYED_CLEAR(language, fix=self.fix, time=clear_for)] if self.alerts else []
            return "held", " ".join(said + ([ERRORS_STOPPED(language)] if errors == "clear" else []))
        if waited >= self.patience + self.hold and (reading == "unknown" or errors == "firing"):
            return "cannot_tell", (NO_SIGNAL if reading == "unknown" else ERRORS_GO_ON)(language)
        return None

    def status(self, reading: Reading) -> str:
        phrase, seconds = (CLEAR_SO_FAR, self.hold) if reading == "clear" else (STILL_FIRING, self.patience)
        return phrase(self.language, time=duration(seconds, self.language))

    def _has_relapsed(self, reading: Reading) -> bool:
        if self.clear_since is None:
            return False
        before = {each.fingerprint for each in self.alerts if each.began < self.ran_at}
        fired_again = any(each.fingerprint in before and each.began > self.clear_since for each in self.alerts)
        # A restart can blank an expression for a moment, and that is not a recovery to come back from.
        return fired_again or (reading == "firing" and self.last_look - self.clear_since >= self.hold / 5)
