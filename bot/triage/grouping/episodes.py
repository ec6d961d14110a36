"""What is new in a webhook, given that they come at least once, not always in order, and from several replicas. No I/O.

An alert has at most one episode that fires. Replicas disagree about when that began, so any end that comes after its
start is its end.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.incidents.alert import Episode

# A copy of "firing" can arrive after "resolved". Later than this, the alert really is firing again.
STRAGGLER_SECONDS = 300
REPLICA_SECONDS = 60  # by how much two replicas may date one alert differently: an evaluation interval
# Alertmanager repeats a firing alert every four hours unless told otherwise. Past this, it has gone quiet.
QUIET_SECONDS = 6 * 3600

Beginning = tuple[Episode, Episode | None]  # a new episode, and the same alert's last


@dataclass
class News:
    begun: list[Beginning] = field(default_factory=list)
    ended: list[Episode] = field(default_factory=list)
    repeated: list[Episode] = field(default_factory=list)


def compare(heard: Sequence[Episode], known: Sequence[Episode]) -> News:
    """`known` holds the earlier episodes of the same alerts."""
    history: dict[str, list[Episode]] = defaultdict(list)
    for episode in known:
        history[episode.fingerprint].append(episode)
    news = News()
    for episode in heard:
        earlier = history[episode.fingerprint]
        firing = next((each for each in earlier if each.ends_at is None), None)
        same = next((each for each in earlier if each.starts_at == episode.starts_at), None)
        if episode.ends_at:
            _hear_end(episode, episode.ends_at, firing, same, news)
        elif firing is None:
            if not any(_is_straggler(episode, each) for each in earlier):
                placed = (each for each in earlier if each.incident_id)
                news.begun.append((episode, max(placed, key=lambda each: each.began, default=None)))
        elif same or episode.starts_at < firing.starts_at:
            news.repeated.append(replace(firing, seen_at=episode.seen_at))
        else:  # we never heard the last one resolve
            is_recent = episode.seen_at - firing.seen_at < QUIET_SECONDS
            news.ended.append(last := replace(firing, ends_at=episode.began if is_recent else firing.seen_at))
            news.begun.append((episode, last))
    return news


def _hear_end(heard: Episode, end: float, firing: Episode | None, same: Episode | None, news: News) -> None:
    if firing and (firing is same or end > firing.began or (firing.is_dated_ahead and same is None)):
        # Grafana says there why it ended, and before that why it began.
        kept = {name: text for name, text in firing.annotations.items() if name != "grafana_state_reason"}
        news.ended.append(replace(firing, ends_at=end, seen_at=heard.seen_at, annotations=kept | heard.annotations))
    elif same:
        news.repeated.append(replace(same, seen_at=heard.seen_at))
    if same is None:
        news.ended.append(heard)  # kept, so that a late "firing" opens nothing


def _is_straggler(heard: Episode, ended: Episode) -> bool:
    assert ended.ends_at
    no_later_than = max(ended.starts_at, min(ended.starts_at + REPLICA_SECONDS, ended.ends_at - 1))
    is_no_newer = heard.starts_at == ended.starts_at or (heard.starts_at <= no_later_than and not ended.is_dated_ahead)
    only_inferred = ended.polled and ended.seen_at < ended.ends_at  # from a poll of an Alertmanager that restarted
    return is_no_newer and not only_inferred and abs(heard.seen_at - ended.seen_at) <= STRAGGLER_SECONDS
