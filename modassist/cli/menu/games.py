"""The menu's first screen: the games in this folder."""

from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.table import Table

from modassist.cli import keys
from modassist.cli.arguments import games_in
from modassist.cli.commands import demo
from modassist.cli.console import in_menu
from modassist.cli.menu.game import attempt, job_in_menu, run_game
from modassist.errors import ModassistError
from modassist.game import Game
from modassist.store.disk import StaleFileError

_PAGE = 9


def run_menu() -> None:
    token = in_menu.set(True)
    try:
        with suppress(KeyboardInterrupt, EOFError):
            _offer_games()
    finally:
        in_menu.reset(token)


def _offer_games() -> None:
    first = 0
    while True:
        paths = games_in(Path())
        first = first if first < len(paths) else 0
        page = {str(key): path for key, path in enumerate(paths[first : first + _PAGE], 1)}
        _show_games(page)
        offers = {keys.ENTER: "open it"} if len(paths) == 1 else {}
        offers |= {"m": "more games"} if len(paths) > _PAGE else {}
        offers |= {"n": "new game"} | ({} if paths else {"d": "watch a demo"})
        key = keys.press({**offers, "q": "quit"}, also=page)
        if key == "q":
            return
        if key == "m":
            first += _PAGE
        elif key == "d":
            attempt(demo.command)
        else:
            path = _new_game() if key == "n" else page.get(key, paths[0])
            if path and not run_game(path):
                return


def _show_games(page: dict[str, Path]) -> None:
    keys.heading(f"modassist: games in {Path.cwd()}")
    table = Table.grid(padding=(0, 3))
    table.add_column(overflow="fold")
    table.add_column(overflow="fold")
    for key, path in page.items():
        table.add_row(keys.labelled(key, path.name), keys.styled(*_state(path)))
    Console().print(table if page else "There is no game here yet.")
    keys.tell()


def _state(path: Path) -> tuple[str, str]:
    """The game's next job or its fault, and the style to show that in."""
    try:
        job = job_in_menu(Game.load(path))
    except StaleFileError:
        return "Another version was saved over it. Open it to restore.", "red"
    except ModassistError as error:
        return str(error), "red"
    return job.summary, "bold yellow" if job.command in ("send", "resolve", "status") else ""


def _new_game() -> Path | None:
    from modassist.cli.menu.dealing import deal

    before = games_in(Path())
    attempt(deal)
    return next((path for path in games_in(Path()) if path not in before), None)
