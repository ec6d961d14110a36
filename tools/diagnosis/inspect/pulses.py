"""Whether a program's instances answer, by `up` or by what its exporter says."""

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.faults import Proof
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.observations import Reading
from tools.diagnosis.proofs import measured
from tools.diagnosis.trends import Spell
from tools.diagnosis.words import say, since

Silence = tuple[Reading, Spell]

NO_ANSWER = Phrase("{name}: no answer from {instance}{since}", "{name}：{instance} 无响应{since}")
_NOT_REACHED = Phrase("{name}: its exporter cannot reach it{since}", "{name}：其 exporter 无法连接它{since}")


def pulses(look: Look) -> list[Reading]:
    """For each instance that still reports, the series that is 1 while it runs."""
    gone = {each.labels.get("instance") for each in look.readings["up"] if trends.current(each.points, look.seen) == 0}
    found = [each for each in look.readings["alive"] if each.of_exporter and each.labels.get("instance") not in gone]
    found += [each for each in look.readings["up"] if not each.of_exporter]
    return [each for each in found if trends.current(each.points, look.seen) is not None]


def is_alive(look: Look, start: float) -> bool:
    """Every instance was seen to run, from then until now."""
    end = look.seen.now + look.seen.step
    values = [[value for at, value in each.points if start <= at <= end] for each in pulses(look)]
    return bool(values) and all(len(each) >= 2 and all(each) for each in values)


def silences(look: Look) -> list[Silence]:
    """One missed scrape, and then an answer, is none."""
    silent = (each for each in pulses(look) if trends.current(each.points, look.seen) == 0)
    return [(each, spell) for each in silent if (spell := trends.spell(each.points, lambda up: not up, look.seen))]


def unanswered(look: Look, reading: Reading, spell: Spell) -> Proof:
    phrase = _NOT_REACHED if reading.of_exporter else NO_ANSWER
    text = say(phrase, name=look.name, instance=reading.labels.get("instance", ""), since=since(spell.since))
    return measured(text, reading)
