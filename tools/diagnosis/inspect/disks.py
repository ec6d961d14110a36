"""File systems that are full, filling or read-only, and the programs that cannot write to them."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis import trends
from tools.diagnosis.faults import Fault
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.inspect.look import Look
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.observations import Reading
from tools.diagnosis.proofs import moved
from tools.diagnosis.trends import Burst, Spell
from tools.diagnosis.words import NOTHING, Words, amount, duration, quotable, say, since

NEARLY_FULL, FULL = 0.9, 0.985
ASKED_FULL = 0.7
SOON = 4 * 3600  # seconds
NO_SPACE = r"no space left|ENOSPC|disk (?:is )?full|disk quota exceeded|errno:? 28\b|磁盘空间不足"
_READ_ONLY = r"read-only file system|EROFS"
REAL = '$mine,fstype!~"squashfs|iso9660|nsfs|ramfs|overlay|fuse.*"'

_SPACE = Phrase("{mount} on {name} is {share} full{outlook}.", "{name} 上的 {mount} 已用 {share}{outlook}。")
_INODES = Phrase(
    "{mount} on {name} has used {share} of its inodes{outlook}.", "{name} 上的 {mount} 已用 {share} 的 inode{outlook}。"
)
_FILLS = Phrase(", and fills in about {length}", "，约 {length}后写满")
_FREE_SPACE = Phrase(
    "Find what is large with `du -xh -d2 {mount}` on {name}, and delete or move it; or grow the disk.",
    "在 {name} 上用 `du -xh -d2 {mount}` 找出大文件并删除或迁移，或扩容磁盘。",
)
_FREE_INODES = Phrase(
    "Find the many small files with `du -x --inodes -d2 {mount}` on {name}, and delete them.",
    "在 {name} 上用 `du -x --inodes -d2 {mount}` 找出大量小文件并删除。",
)
_LOCKED = Phrase("{mount} on {name} has become read-only{since}.", "{name} 上的 {mount} 已变为只读{since}。")
_DMESG = Phrase(
    "Read dmesg on {name} for disk errors before you mount {mount} again.",
    "重新挂载 {mount} 前，先在 {name} 上用 dmesg 查看磁盘错误。",
)
_CANNOT_WRITE = Phrase('{title} cannot write to its disk{since}: "{line}".', '{title} 无法写入磁盘{since}："{line}"。')
_DF = Phrase("Run `df -h` and `df -i` where {name} runs.", "在 {name} 所在主机上运行 `df -h` 和 `df -i`。")


def inspect(look: Look) -> Iterator[Fault]:
    if look.component.technology == MACHINE:
        yield from _of_machine(look)
    elif burst := look.logs(f"{NO_SPACE}|{_READ_ONLY}"):
        summary = say(
            _CANNOT_WRITE, title=look.title, since=since(burst.since), line=quotable(burst.complaint.point, 120)
        )
        machines = frozenset(each.name for each in look.site.of(MACHINE))
        yield look.fault(
            "resource.disk", summary, since=None, lines=[burst], steps=[say(_DF, name=look.name)], waits_on=machines
        )


def _of_machine(look: Look) -> Iterator[Fault]:
    for need, phrase, step in (("space used", _SPACE, _FREE_SPACE), ("inodes used", _INODES, _FREE_INODES)):
        for reading in look.readings[need]:
            if found := _filling(reading, look):
                spell, outlook = found
                lines = _writers(look, NO_SPACE) if spell.last >= NEARLY_FULL else []
                fullest = max(
                    trends.current(each.points, look.seen) or 0
                    for other in ("space used", "inodes used")
                    for each in look.readings[other]
                )
                lines = lines if spell.last >= min(fullest, FULL) else []
                mount = reading.labels.get("mountpoint", "")
                share = amount(min(round(spell.last, 2), 1), "ratio")
                yield look.fault(
                    "resource.disk",
                    say(phrase, mount=mount, name=look.name, share=share, outlook=outlook),
                    since=spell.since,
                    proofs=[moved(reading, Spell(spell.points[-1:], spell.since, spell.usual), Words(mount, mount))],
                    lines=lines,
                    steps=[say(step, mount=mount, name=look.name)],
                    harmful=bool(lines) or (spell.last >= FULL and spell.since is not None),
                    labels={"mountpoint": mount},
                )
    for reading, spell in look.spells("read-only", bool):
        if spell.since:  # many are meant to be
            values = {"mount": reading.labels.get("mountpoint", ""), "name": look.name}
            summary, lines = say(_LOCKED, since=since(spell.since), **values), _writers(look, _READ_ONLY)
            yield look.fault(
                "resource.disk",
                summary,
                since=spell.since,
                proofs=[moved(reading, spell)],
                lines=lines,
                steps=[say(_DMESG, **values)],
                labels={"mountpoint": values["mount"]},
            )


def _filling(reading: Reading, look: Look) -> tuple[Spell, Words] | None:
    """If it is nearly full or soon will be: since when it has been filling, and how long is left."""
    climb = trends.climb(reading.points, look.seen)
    pace = trends.slope(climb.points[-max(3, len(climb.points) // 2) :]) if climb and len(climb.points) > 2 else 0
    left = (1 - climb.last) / pace if climb and pace > 0 else None
    is_asked = look.is_asked_about("disk") and look.seen.labels.get("mountpoint") in (
        None,
        reading.labels.get("mountpoint"),
    )
    spell = trends.spell(reading.points, lambda share: share >= (ASKED_FULL if is_asked else NEARLY_FULL), look.seen)
    if (
        climb
        and climb.last - climb.usual >= 0.02
        and (spell or (left is not None and left < SOON and (is_asked or climb.last >= 0.5)))
    ):
        spell = climb
    if not spell:
        return None
    ahead = left is not None and spell.last < FULL and left < 30 * 86_400
    return spell, say(_FILLS, length=duration(left or 0)) if ahead else NOTHING


def _writers(machine: Look, pattern: str) -> list[Burst]:
    """Such lines, from whatever is not known to run elsewhere."""
    here = (each for each in machine.site if not each.component.machines or machine.name in each.component.machines)
    return [burst for each in here if (burst := each.logs(pattern))]


INSPECTOR = Inspector(
    each=inspect,
    needs=[
        Need(
            "space used",
            f"1 - node_filesystem_avail_bytes{{{REAL}}} / node_filesystem_size_bytes{{{REAL}}}",
            "fullness",
        ),
        Need("inodes used", f"1 - node_filesystem_files_free{{{REAL}}} / node_filesystem_files{{{REAL}}}", "fullness"),
        Need("read-only", f"node_filesystem_readonly{{{REAL}}}"),
    ],
)
