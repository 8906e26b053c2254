"""Delivering by hand: one message at a time through the clipboard, or all of them printed."""

from collections.abc import Callable
from functools import partial

from modassist.channels.manual.channel import ClipboardSender, KeyChoice, PasteItem
from modassist.channels.manual.clipboard import ClipboardError, copy_to_clipboard, wipe_clipboard
from modassist.cli.console import say, show
from modassist.errors import DeliveryError
from modassist.exchange.delivery import deliver, simulate_delivery
from modassist.game import Game
from modassist.store.log import FORUM, HAND

_CHOICES = {
    "s": KeyChoice.SKIP,
    "b": KeyChoice.BACK,
    "c": KeyChoice.COPY_SUBJECT,
    "q": KeyChoice.STOP,
    "esc": KeyChoice.STOP,
}


def hand_out(game: Game) -> int:
    """Offer each message on the clipboard, saving as each is pasted. Returns how many were."""
    count, faults = 0, []
    for _, _, what, fault in deliver(game, _channel(game, False), in_place_of=_forum(game)):
        if fault:
            faults.append(f"NOT HANDED OUT: {what}. {fault}")
        else:
            count += 1
    if faults:
        raise DeliveryError("\n".join(dict.fromkeys(faults)))
    return count


def put_on_clipboard(post: str, what: str) -> None:
    """Copy a post that the log does not track, and wait until it is pasted."""
    from modassist.cli import keys

    try:
        copy_to_clipboard(post)
        keys.tell(f"On the clipboard: {what}.", "bold green")
    except ClipboardError as error:
        keys.tell(f"{error} Copy {what} from above.", "red")
    keys.press({keys.ENTER: "pasted"}, also=[keys.ESCAPE])
    wipe_clipboard(post)  # or it would be read as the next player's message


def print_owed(game: Game) -> int:
    """Print what is owed, and tick it off in this copy of the game. Returns how many messages."""
    channel = _channel(game, printing=True)
    return len(
        [
            channel.send(each)
            for each in simulate_delivery(game, HAND, channel.dialect, _forum(game))
        ]
    )


def _forum(game: Game) -> str:
    """FORUM if the moderator is standing in for a connected forum, as after a failure."""
    return FORUM if game.reached_by(FORUM) else ""


def _channel(game: Game, printing: bool) -> ClipboardSender:
    # Scripts read what is printed for a file of the first release, so that stays as it was.
    aside = show if game.messages.written or game.forum else say
    ask = partial(_print, aside) if printing else _ask
    dialect = game.forum.kind if game.forum and _forum(game) else game.dialect
    return ClipboardSender(dialect, game.forum, ask, copies=not printing)


def _print(aside: Callable[[str], None], item: PasteItem) -> KeyChoice:
    show(f"===== {item.message.title}: {item.label} =====")
    if item.message.readers:
        aside(f"Subject: {item.message.subject}")
    if item.page:
        aside(f"Paste it at: {item.page}")
    show(item.text)
    print()
    return KeyChoice.PASTED


def _ask(item: PasteItem) -> KeyChoice:
    from modassist.cli import keys

    is_busy = item.is_busy
    offers = {keys.ENTER: "pasted", "s": "skip", "b": "back", "v": "view"}
    if is_busy or item.has_subject:
        offers[keys.ENTER] = "try again" if is_busy else "copy the text"
    if item.message.readers and not item.fault:
        offers["c"] = "copy the subject"
    offers |= {"o": "open the page"} if item.page else {}
    _show(item, is_busy)
    if item.page and item.is_new and not is_busy:  # the page would invite a paste
        _open(item.page)
    while True:
        key = keys.press(offers | {"a": "all done", "q": "stop"}, also=[keys.ESCAPE])
        if key == keys.ENTER:
            return KeyChoice.COPY_AGAIN if is_busy or item.has_subject else KeyChoice.PASTED
        if key in _CHOICES:
            return _CHOICES[key]
        if key == "v":
            show(item.text)
        elif key == "o":
            _open(item.page)
        elif keys.confirm("Tick off this and all that follow, as handed out?"):
            return KeyChoice.ALL_PASTED


def _show(item: PasteItem, is_busy: bool) -> None:
    from modassist.cli import keys

    colour = "magenta" if item.message.readers else "green"
    keys.heading(f"{item.message.title}: {item.place} of {item.total}", colour)
    if is_busy:
        keys.tell(f"NOT COPIED: {item.label}", "bold red")
        keys.tell(f"{item.fault} Do not paste: it may hold another player's secret.", "red")
        return
    if item.fault:
        show(item.text)
        keys.tell("There is no clipboard here, so copy the text above.", "dim")
        keys.tell(f"It is the {item.label}", f"bold {colour}")
    else:
        what = f"the subject of the {item.label}" if item.has_subject else item.label
        keys.tell(f"On the clipboard: {what}", f"bold {colour}")
    if item.message.readers:
        keys.tell(f"Subject: {item.message.subject}")
    if item.was_pasted:
        keys.tell("This one is ticked off already.", "dim")


def _open(page: str) -> None:
    import webbrowser

    if not webbrowser.open(page):
        say(f"No browser could be started. Paste it at: {page}")
