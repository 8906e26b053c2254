"""After the game: a closing post with every secret, and a copy of the file for anyone."""

from typing import Any, NamedTuple

from modassist.audit.chronicle import private_events
from modassist.audit.interventions import move_in_words, settings_and_interventions
from modassist.audit.verifying import recorded_fingerprint
from modassist.engine import MODERATOR, PUBLIC, View
from modassist.engine.notation import is_by_moderator, split_line
from modassist.errors import ModassistError
from modassist.game import Game
from modassist.game.corrections import CLOSING
from modassist.game.replay import Replay
from modassist.render.dialects import dialect_names
from modassist.store import records
from modassist.store.entries import Entry, values_of
from modassist.store.game_file import new_text


class Revealed(NamedTuple):
    post: str
    copy: str
    matches: bool
    """Whether the settings still give the fingerprint that was recorded when the game began."""


def reveal(game: Game) -> Revealed:
    """The caller saves the game, whose log now says that it was revealed."""
    if not game.over:
        raise ModassistError(
            "The game is not over, so its secrets are still secret. To stop it here, rule"
            ' "end" or "end won by NAME" first.'
        )
    game.close_untold_moves()
    game.accept_edits()
    if not game.log.is_revealed():
        game.keep(records.Revealed())
        by_mail = [each for each in game.players if each not in game.thread_readers()]
        for seat in (0, *(player.seat + 1 for player in by_mail)):  # 0 stands for the thread
            game.keep(records.Owed(reason=CLOSING, seat=seat))
    matches = recorded_fingerprint(game.file) == game.replay.commitment
    return Revealed(closing_post(game), public_copy(game), matches)


def closing_post(game: Game, dialect: str | None = None) -> str:
    context = game.narrator.context(game.replay, PUBLIC) | {
        "seed": game.file.seed,
        **settings_and_interventions(game),
        "hidden": _hidden_at_the_end(game),
        "chapters": _secrets_by_post(game),
    }
    return game.render("closing.j2", context, dialect)


def public_copy(game: Game) -> str:
    """Written afresh from a list of what may be shown, so that nothing else can slip in."""
    file = game.file
    settings = {"game": game.ruleset.name, "rules": file.revision, "title": game.title}
    dialect = {"dialect": file.dialect} if file.dialect in dialect_names() else {}
    history = [
        Entry(
            at=each.at,
            moves=each.moves,
            defaulted=each.defaulted,
            check=each.check,
            early=each.early,
        )
        for each in file.history
    ]
    tables = {
        "options": file.options,
        "setup": file.setup,
        "players": [{"name": seat.name} for seat in file.seats],
        "history": [values_of(entry) for entry in history],
        "log": [_public_part(record) for record in file.log.of(records.Audited)],
    }
    return new_text({**settings, "seed": file.seed, **dialect}, tables, ())


def _public_part(record: records.Audited) -> dict[str, Any]:
    if isinstance(record, records.Undone):
        record = record.with_(shelved="")  # it holds orders
    return {key: value for key, value in record.values().items() if key != "player"}


def _hidden_at_the_end(game: Game) -> list[View]:
    """As private events, so that a game's event.j2 can put them in words."""
    hidden: list[View] = []
    everything, public = game.status()["players"], game.status(public=True)["players"]
    for player in game.players:
        shown, whole = public[player.name], everything[player.name]
        facts = {key: fact for key, fact in whole.items() if fact not in (shown.get(key), [])}
        if facts:
            event = {**facts, "kind": "still_hidden", "private": True, "player": player.name}
            hidden.append({"told": [player.name], "event": event})
    return hidden


def _secrets_by_post(game: Game) -> list[View]:
    """A move was secret if it was made at the same time as others, or was not told in public.

    Rulings are left out, since the closing post lists them all elsewhere.
    """
    then = Replay(game.file, game.ruleset, upto=0)
    table = then.table
    chapters: list[View] = [
        {"number": 0, "moves": [], "secrets": private_events(table.events, MODERATOR)}
    ]
    for number, entry in enumerate(game.file.history, 1):
        moves, secrets = [], []
        for move in filter(str.strip, entry.moves):
            told, together = len(table.events), table.question and table.question.together
            then.match.replay(move)
            events = table.events[told:]
            is_secret = together or all(event.audience is not None for event in events)
            if is_secret and not is_by_moderator(move):
                moves.append(move)
            secrets += private_events(events, MODERATOR)
        spoken_of = {each["event"].get("player") for each in secrets}
        if all(split_line(move)[0] in spoken_of for move in moves):
            moves = []  # the events say it in words
        post, moves = game.narrator.public_number(number), list(map(move_in_words, moves))
        chapters.append({"number": post, "moves": moves, "secrets": secrets})
    return [chapter for chapter in chapters if chapter["moves"] or chapter["secrets"]]
