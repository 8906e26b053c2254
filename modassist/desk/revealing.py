"""After the game: a closing post with every secret, and a copy of the file for anyone."""

from pathlib import Path
from typing import NamedTuple

from modassist.desk.announcements import CLOSING, owe
from modassist.desk.auditing import AUDITED, interventions, recorded_hash
from modassist.desk.chronicle import private_events
from modassist.desk.deliveries import mail_players
from modassist.desk.handouts import Handout, as_files, text_file
from modassist.engine import MODERATOR, PUBLIC, View
from modassist.engine.notation import is_by_moderator, split_line
from modassist.errors import ModassistError
from modassist.game import Game
from modassist.outputs import CLOSING_POST, closing_stamp
from modassist.render.dialects import dialect_names
from modassist.replay import Replay, house_rules
from modassist.store.entries import Entry, values_of
from modassist.store.folder import PUBLIC_FOLDER
from modassist.store.game_file import new_text
from modassist.store.log import LogEntry


class Revealed(NamedTuple):
    post: str
    copy: str
    matches: bool
    """Whether the settings still give the hash that was recorded when the game began."""


def reveal(game: Game) -> Revealed:
    """The caller saves the game, whose log now says that it was revealed."""
    if not game.table.over:
        raise ModassistError(
            "The game is not over, so its secrets are still secret. To stop it here, rule"
            ' "end" or "end won by NAME" first.'
        )
    game.close_untold_moves()
    game.accept_edits()
    if not is_revealed(game):
        game.log("revealed")
        for seat in (None, *(player.seat for player in mail_players(game))):
            owe(game, CLOSING, seat)
    matches = recorded_hash(game.file) == game.replay.commitment
    return Revealed(closing_post(game), public_copy(game), matches)


def write_revealed(game: Game, revealed: Revealed) -> tuple[list[Path], Path | None]:
    """The files of the closing post, and the copy."""
    assert game.disk is not None
    post = as_files(game, f"{PUBLIC_FOLDER}/{CLOSING_POST}", Handout(0, None, revealed.post))
    copy = f"{PUBLIC_FOLDER}/{game.disk.path.stem}-revealed.toml"
    paths = game.put_files(
        CLOSING_POST, closing_stamp(game), {**post, copy: text_file(revealed.copy)}
    )
    return [paths[name] for name in post if name in paths], paths.get(copy)


def is_revealed(game: Game) -> bool:
    """Whether every secret was published, and nothing has been changed since."""
    return [each.kind for each in game.file.log if each.kind in AUDITED][-1:] == ["revealed"]


def closing_post(game: Game, dialect: str | None = None) -> str:
    context = game.narrator.context(game.replay, PUBLIC) | {
        "seed": game.file.seed,
        "house_rules": house_rules(game.file, game.ruleset),
        "setup": game.file.setup,
        "hidden": _hidden_at_the_end(game),
        "chapters": _secrets_by_post(game),
        "interventions": [each._asdict() for each in interventions(game.file)],
    }
    return game.render("closing.j2", context, dialect)


def public_copy(game: Game) -> str:
    """Written afresh from a list of what may be shown, so that nothing else can slip in."""
    file = game.file
    settings = {"game": game.ruleset.name, "rules": file.revision, "title": game.title}
    dialect = {"dialect": file.dialect} if file.dialect in dialect_names() else {}
    history = [
        Entry(at=each.at, moves=each.moves, defaulted=each.defaulted, check=each.check)
        for each in file.history
    ]
    tables = {
        "options": file.options,
        "setup": file.setup,
        "players": [{"name": seat.name} for seat in file.seats],
        "history": [values_of(entry) for entry in history],
        "log": [values_of(_public_part(entry)) for entry in file.log if entry.kind in AUDITED],
    }
    return new_text({**settings, "seed": file.seed, **dialect}, tables, ())


def _public_part(entry: LogEntry) -> LogEntry:
    text = "" if entry.kind == "undone" else entry.text  # what `redo` needs holds orders
    return LogEntry(entry.kind, entry.at, entry.number, text=text, read=entry.read)


def _hidden_at_the_end(game: Game) -> list[View]:
    """As private events, so that a game's event.j2 can put them in words."""
    hidden: list[View] = []
    for player in game.table.players:
        shown = game.table.player_view(player, PUBLIC)
        whole = game.table.player_view(player, MODERATOR)
        facts = {key: fact for key, fact in whole.items() if fact not in (shown.get(key), [])}
        if facts:
            event = {**facts, "kind": "still_hidden", "private": True, "player": player.name}
            hidden.append({"told": [player.name], "event": event})
    return hidden


def _secrets_by_post(game: Game) -> list[View]:
    """A move was secret if it was made at the same time as others, or was not told in public."""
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
            if all(event.audience is not None for event in events) or (
                together and not is_by_moderator(move)
            ):
                moves.append(move)
            secrets += private_events(events, MODERATOR)
        spoken_of = {each["event"].get("player") for each in secrets}
        if all(split_line(move)[0] in spoken_of for move in moves):
            moves = []  # the events say it in words
        public_number = game.narrator.public_number(number)
        chapters.append({"number": public_number, "moves": moves, "secrets": secrets})
    return [chapter for chapter in chapters if chapter["moves"] or chapter["secrets"]]
