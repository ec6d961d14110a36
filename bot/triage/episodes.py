"""What is new in a webhook, given that they come at least once and not always in order. No I/O."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.store.incidents import Episode

# A copy of "firing" can arrive after "resolved". Later than this, the alert really is firing again.
STRAGGLER_SECONDS = 300
# Alertmanager repeats a firing alert every four hours unless told otherwise. Past this, it has gone quiet.
QUIET_SECONDS = 6 * 3600

Beginning = tuple[Episode, Episode | None]  # a new episode, and the same alert's last


@dataclass
class News:
    begun: list[Beginning] = field(default_factory=list)
    ended: list[Episode] = field(default_factory=list)
    repeated: list[Episode] = field(default_factory=list)


def compare(heard: Sequence[Episode], known: Sequence[Episode]) -> News:
    """`known` holds the earlier episodes of the same alerts, oldest first."""
    history: dict[str, dict[float, Episode]] = defaultdict(dict)
    for episode in known:
        history[episode.fingerprint][episode.starts_at] = episode
    news = News()
    for episode in heard:
        earlier = history[episode.fingerprint]
        last = earlier[max(earlier)] if earlier else None
        if same := earlier.get(episode.starts_at):
            _heard_again(episode, same, news, is_last=same is last)
        elif last is None or last.starts_at < episode.starts_at:
            _heard_first(episode, last, news)
    return news


def _heard_first(episode: Episode, last: Episode | None, news: News) -> None:
    if last and last.ends_at is None:  # we never heard it resolve
        recent = episode.seen_at - last.seen_at < QUIET_SECONDS
        last = replace(last, ends_at=episode.starts_at if recent else last.seen_at)
        news.ended.append(last)
    if episode.ends_at is None:
        news.begun.append((episode, last))
    else:
        news.ended.append(episode)  # kept so that a late "firing" opens nothing


def _heard_again(episode: Episode, same: Episode, news: News, *, is_last: bool) -> None:
    if same.ends_at is None:
        (news.ended if episode.ends_at else news.repeated).append(
            replace(same, ends_at=episode.ends_at, seen_at=episode.seen_at)
        )
    elif episode.ends_at:
        news.repeated.append(replace(same, seen_at=episode.seen_at))
    elif is_last:
        only_inferred = same.polled and same.seen_at < same.ends_at  # from a poll of an Alertmanager that restarted
        if only_inferred or episode.seen_at - same.seen_at > STRAGGLER_SECONDS:
            news.begun.append((episode, same))
