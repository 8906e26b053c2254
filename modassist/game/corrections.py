"""Who is owed a correction after an undo or an amendment, and what they were told wrongly."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from modassist.engine import PUBLIC, Player, View, Viewer
from modassist.errors import TemplateError
from modassist.game.deliveries import Deliveries
from modassist.game.narration import heard
from modassist.game.posts import Posts
from modassist.render.dialects import SENTENCES
from modassist.store.records import Owed

UNDONE, AMENDED, CLOSING = "undone", "amended", "closing"
_MOST_WRONG_LINES = 12


def owed_for_undoing(game: Posts, why: str) -> list[Owed]:
    """Call this before the undo. Those who read the thread need only the correction there."""
    number, narrator = game.number, game.narrator
    seen = Deliveries(game).seen(number)
    # If the post brought in a substitute, the undo removes them, and the old player never saw it.
    newcomers = {seat for seat, since in narrator.seated_at().items() if since == number}
    seats = sorted((seen.whole if seen.thread else seen.whole | seen.in_private) - newcomers)
    wrong = _lines(game.story, number)[:_MOST_WRONG_LINES] if seen.thread or seats else []
    return [
        Owed(reason=UNDONE, seat=seat, posts=(str(number),), wrong=tuple(wrong), why=why)
        for seat in ([0] if seen.thread else []) + [seat + 1 for seat in seats]
    ]


def owed_for_amending(
    before: Posts, after: Posts, first: int, mover: Player, moves: tuple[str, str]
) -> list[Owed]:
    """Players whose secrets did not change need only the public correction."""
    deliveries = Deliveries(before)
    posts: dict[int, set[int]] = defaultdict(set)
    wrong: dict[int, list[str]] = defaultdict(list)
    retold: dict[int, set[int]] = defaultdict(set)
    numbers = range(first, after.number + 1)
    tables = zip(before.public_scenes(numbers), after.public_scenes(numbers), strict=True)
    for number, (old_table, new_table) in zip(numbers, tables, strict=True):
        seen = deliveries.seen(number)
        if old_table != new_table and not before.narrator.is_silent(number):
            untrue = []
            if is_retold := _public_events(before, number) != _public_events(after, number):
                now = _lines(after.story, number)
                untrue = [line for line in _lines(before.story, number) if line not in now]
            for seat in ([0] if seen.thread else []) + [seat + 1 for seat in sorted(seen.whole)]:
                posts[seat].add(number)
                wrong[seat].extend(untrue)
                if is_retold:
                    retold[seat].add(number)
        # With `private = "news"`, the mover had no message about their own move.
        for seat in sorted(seen.in_private | seen.whole | ({mover.seat} if seen.thread else set())):
            if _secrets(before, number, seat) != _secrets(after, number, seat):
                posts[seat + 1].add(number)
                retold[seat + 1].add(number)
    if 0 in posts:  # the mover's hand may have changed, even with no new private event
        posts.setdefault(mover.seat + 1, set())
    return [
        Owed(
            reason=AMENDED,
            seat=seat,
            posts=tuple(map(str, sorted(changed))),
            wrong=tuple(wrong[seat][:_MOST_WRONG_LINES]),
            retold=tuple(map(str, sorted(retold[seat]))),
            moves=moves if seat == mover.seat + 1 else (),
        )
        for seat, changed in posts.items()
    ]


def _public_events(game: Posts, number: int) -> list[View]:
    return heard(game.replay.events_of(number), PUBLIC)


def _lines(story: Callable[[Sequence[int], str], str], number: int) -> list[str]:
    with suppress(TemplateError):  # a broken template must not block the way out
        lines = story([number], SENTENCES).splitlines()
        return [line for line in lines if any(map(str.isalnum, line))]
    return []


def _secrets(game: Posts, number: int, seat: int) -> list[View]:
    told = heard(game.replay.events_of(number), Viewer.of(game.players[seat]))
    return [event for event in told if event["private"]]
