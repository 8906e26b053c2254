"""Mends a game file that an editor saved an old text over."""

from pathlib import Path

from modassist import order_form
from modassist.errors import GameFileError
from modassist.game import Game
from modassist.store.disk import GameOnDisk
from modassist.store.editor import format_inline, format_key
from modassist.store.game_file import GameFile


def restore(path: Path, *, keep: bool = False) -> Game:
    """Bring back what the file lacks, and keep the moderator's edits. With `keep`, accept it."""
    disk = GameOnDisk(path)
    disk.read(even_if_stale=True)  # fails before the lock makes a folder for a mistyped name
    with disk.locked():
        file = disk.read(even_if_stale=True)
        copy = disk.newer_copy(file)
        if copy is None:
            raise GameFileError(f"{path} lacks nothing that modassist saved: nothing to restore.")
        if not keep:
            _merge(file, copy)
        game = Game(file, disk)
        file.hint = game.ruleset.hint(game.table)
        text = game.dumps()
        disk.write(text, file.newline)
        file.was_saved_as(text)
    return game


def _merge(file: GameFile, copy: GameFile) -> None:
    same_step = file.history == copy.history
    heard_from = {entry.player for entry in copy.log[len(file.log) :] if entry.kind == "received"}
    known = [copy.orders, *(entry.orders for entry in copy.history[len(file.history) :])]
    orders = dict(copy.orders)
    for name, line in file.orders.items():
        if not order_form.texts_of(line) or any(form.get(name) == line for form in known):
            continue
        if same_step and name not in heard_from:
            orders[name] = line
        else:  # typed for a step that has been played, or before a newer order came
            typed = f"{format_key(name)} = {format_inline(line)}"
            file.remarks.append(f"In the older text, and not in force: {typed}")
    if not same_step and len(file.seats) == len(copy.seats):
        pairs = zip(file.seats, copy.seats, strict=True)
        file.seats = [mine if mine.name == newer.name else newer for mine, newer in pairs]
    file.history, file.log, file.orders = copy.history, copy.log, orders
