"""Delivering by hand: piece by piece through the clipboard, or all in print."""

from collections.abc import Callable
from functools import partial

from modassist.channels.manual.channel import Choice, ClipboardChannel, Offer
from modassist.channels.manual.clipboard import ClipboardError, copy_to_clipboard, wipe_clipboard
from modassist.cli.console import say, show
from modassist.errors import DeliveryError
from modassist.exchange.delivering import deliver, rehearse
from modassist.exchange.pasting import messages_in
from modassist.game import Game
from modassist.store.log import FORUM, HAND

_CHOICES = {
    "s": Choice.SKIP,
    "b": Choice.BACK,
    "c": Choice.COPY_SUBJECT,
    "q": Choice.STOP,
    "esc": Choice.STOP,
}


def hand_out(game: Game) -> int:
    """Each tick is saved at once, and no lock is held in between. Returns how many."""
    count, faults = 0, []
    for _, what, fault in deliver(game, _channel(game, False), in_place_of=_forum(game)):
        if fault:
            faults.append(f"NOT HANDED OUT: {what}. {fault}")
        else:
            count += 1
    if faults:
        raise DeliveryError("\n".join(dict.fromkeys(faults)))
    return count


def put_on_clipboard(post: str, what: str) -> None:
    """For a post that nothing has to tick off. The caller has shown it."""
    from modassist.cli import keys

    try:
        copy_to_clipboard(post)
        keys.tell(f"On the clipboard: {what}.", "bold green")
    except ClipboardError as error:
        keys.tell(f"{error} Copy {what} from above.", "red")
    keys.press({keys.ENTER: "pasted"}, also=[keys.ESCAPE])
    wipe_clipboard(post)  # or it would be read as the next player's message


def print_owed(game: Game) -> int:
    """Tick it all off in this copy of the game, which the caller may save. Returns how many."""
    channel = _channel(game, printing=True)
    return len([channel.send(each) for each in rehearse(game, HAND, channel.dialect, _forum(game))])


def _forum(game: Game) -> str:
    """A game with a connected forum is handed out only when that fails."""
    return FORUM if game.reached_by(FORUM) else ""


def _channel(game: Game, printing: bool) -> ClipboardChannel:
    # Scripts read what is printed for a file of the first release, so that stays as it was.
    aside = show if game.messages.written or game.forum else say
    ask = partial(_print, aside) if printing else _ask
    dialect = game.forum.kind if game.forum and _forum(game) else game.dialect
    return ClipboardChannel(
        dialect, game.forum, partial(messages_in, game), ask, copies=not printing
    )


def _print(aside: Callable[[str], None], offer: Offer) -> Choice:
    show(f"===== {offer.message.title}: {offer.label} =====")
    if offer.message.readers:
        aside(f"Subject: {offer.message.subject}")
    if offer.page:
        aside(f"Paste it at: {offer.page}")
    show(offer.text)
    print()
    return Choice.PASTED


def _ask(offer: Offer) -> Choice:
    from modassist.cli import keys

    is_busy = offer.is_busy
    offers = {keys.ENTER: "pasted", "s": "skip", "b": "back", "v": "view"}
    if is_busy or offer.has_subject:
        offers[keys.ENTER] = "try again" if is_busy else "copy the text"
    if offer.message.readers and not offer.fault:
        offers["c"] = "copy the subject"
    offers |= {"o": "open the page"} if offer.page else {}
    _show(offer, is_busy)
    if offer.page and offer.is_new and not is_busy:  # the page would invite a paste
        _open(offer.page)
    while True:
        key = keys.press(offers | {"a": "all done", "q": "stop"}, also=[keys.ESCAPE])
        if key == keys.ENTER:
            return Choice.COPY_AGAIN if is_busy or offer.has_subject else Choice.PASTED
        if key in _CHOICES:
            return _CHOICES[key]
        if key == "v":
            show(offer.text)
        elif key == "o":
            _open(offer.page)
        elif keys.confirm("Tick off this and all that follow, as handed out?"):
            return Choice.ALL_PASTED


def _show(offer: Offer, is_busy: bool) -> None:
    from modassist.cli import keys

    colour = "magenta" if offer.message.readers else "green"
    keys.heading(f"{offer.message.title}: {offer.place} of {offer.total}", colour)
    if is_busy:
        keys.tell(f"NOT COPIED: {offer.label}", "bold red")
        keys.tell(f"{offer.fault} Do not paste: it may hold another player's secret.", "red")
        return
    if offer.fault:
        show(offer.text)
        keys.tell("There is no clipboard here, so copy the text above.", "dim")
        keys.tell(f"It is the {offer.label}", f"bold {colour}")
    else:
        what = f"the subject of the {offer.label}" if offer.has_subject else offer.label
        keys.tell(f"On the clipboard: {what}", f"bold {colour}")
    if offer.message.readers:
        keys.tell(f"Subject: {offer.message.subject}")
    if offer.was_pasted:
        keys.tell("This one is ticked off already.", "dim")


def _open(page: str) -> None:
    import webbrowser

    if not webbrowser.open(page):
        say(f"No browser could be started. Paste it at: {page}")
