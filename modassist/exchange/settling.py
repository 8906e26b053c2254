"""What the moderator can do with a message that waits in the inbox."""

from datetime import date

from modassist import limits
from modassist.channels import Proof
from modassist.engine import Player
from modassist.engine.players import name_fault
from modassist.errors import IllegalError, ModassistError, listed
from modassist.exchange.lateness import is_late
from modassist.exchange.messages import RECEIPT, REPLY
from modassist.exchange.tags import Tags
from modassist.game import Game
from modassist.game.weighing import storable
from modassist.orders.names import likeness
from modassist.orders.order import in_notation
from modassist.orders.receipt import Receipt
from modassist.store import times
from modassist.store.log import AWAY, CONFIRMED, GRANTED, HAND, MAIL, QUOTED, moves_in
from modassist.store.mail_settings import check_address
from modassist.store.records import Heard, Held, Received, Replied, Settled
from modassist.text import without_quotes


def find(game: Game, number: int) -> Heard:
    inbox = game.inbox()
    if number not in inbox:
        others = f"Choose {listed(inbox, 'or')}." if inbox else "Nothing is held."
        raise ModassistError(f"No message in the inbox has the number {number}. {others}")
    return inbox[number]


def sender_of(game: Game, record: Heard) -> Player:
    """The player who now has the sender's seat. It may be a substitute."""
    names = game.narrator.names_at(min(record.number, game.number))
    if record.player in names:
        return game.players[names.index(record.player)]
    return game.player(record.player)


def is_from_replaced_player(game: Game, record: Heard) -> bool:
    """Whether it came before a substitute took the seat, or afterwards with the old tag."""
    seated_at = game.narrator.seated_at().get(sender_of(game, record).seat, 0)
    return record.number < seated_at or record.reason == Proof.OLD_TAG


def sender_to_answer(game: Game, record: Heard) -> Player:
    """Refused if the answer would reach a substitute, who did not write the message."""
    player = sender_of(game, record)
    if is_from_replaced_player(game, record):
        raise IllegalError(
            f"That message is from the player whom {player.name} replaced, so it cannot be answered"
            " or granted. Drop it."
        )
    return player


def accept(game: Game, record: Heard, meaning: str = "", offer: int = 0) -> Receipt:
    """Record the message as it stands, or as one of its offers, or as the moderator's `meaning`."""
    player = sender_of(game, record)
    if isinstance(record, Received) and not meaning:
        game.keep(Settled(identity=record.identity, reason=CONFIRMED))
        return Receipt([], list(moves_in(record.read)), [])
    if offer > len(record.offers):
        raise IllegalError(f"That message has no offer {offer}.")
    text = "\n".join(record.quoted) if record.reason == QUOTED or not record.text else record.text
    if not meaning:
        meaning = record.offers[offer - 1] if offer else ""
        _check_is_current(game, record, player, meaning or text)
    about = Received(
        via=record.via or (MAIL if isinstance(record, Held) and not _is_by_hand(record) else ""),
        identity=record.identity,
        reference=record.reference,
        answer="" if game.route(player) == HAND else RECEIPT,
    )
    if isinstance(record, Received):  # its identity was used for its first receipt
        about = about.with_(identity=f"{record.identity}-retyped")
    if is_from_replaced_player(game, record):
        # The seat gets the order alone. The notes and other words are not the substitute's.
        reading = game.consider(player, meaning or text)
        if reading.problem or not reading.moves:
            raise reading.problem or IllegalError("A replaced player's notes are not passed on.")
        game.keep(Settled(identity=record.identity))  # first, or its `mod:` note would be kept
        order = meaning or in_notation(reading.moves)
        return game.receive(player.name, "", meaning=order, about=about)
    receipt = game.receive(player.name, text, meaning=meaning, keep_refused=False, about=about)
    if not receipt.problem:
        game.keep(Settled(identity=record.identity, reason=CONFIRMED))
    return receipt


def _is_by_hand(record: Heard) -> bool:
    return record.identity.startswith(f"{HAND}-")


def _check_is_current(game: Game, record: Heard, player: Player, text: str) -> None:
    if not text:
        raise IllegalError("That message was not read.")
    code = Tags(game).reply_code(player, record.number, opaque=False, log=game.log.before(record))
    if player.name != record.player or is_late(game, player, text, code, record.at):
        raise IllegalError("The game has moved on since that message came.")


def grant_absence(game: Game, record: Heard) -> str:
    """Mark the player as away. Returns the last day of the absence, in words."""
    last, player = game.away_until(record), sender_to_answer(game, record)
    assert record.reason == AWAY
    assert last is not None
    today = times.now().astimezone(game.deadlines.timezone).date()
    game.change_seat(player, away_from=min(today, last), away_until=last)
    game.keep(Settled(identity=record.identity, reason=CONFIRMED))
    return _answer(game, record, Replied(answer=GRANTED, text=day_in_words(last))).text


def day_in_words(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def drop(game: Game, record: Heard) -> None:
    if isinstance(record, Received):
        game.withdraw(record)
    game.keep(Settled(identity=record.identity))


def reply(game: Game, record: Heard, text: str) -> Replied:
    """Answer a message and settle it. An unsure one stays, or its order could be played unasked."""
    if not text.strip() or len(text) > limits.MESSAGE_LENGTH:
        raise ModassistError(f"A reply needs some words, and at most {limits.MESSAGE_LENGTH:,}.")
    if not isinstance(record, Received):
        game.keep(Settled(identity=record.identity))
    # If the sender was not proven, the words are not quoted to the player.
    words = "" if record.reason in set(Proof) else without_quotes(record.text)[: limits.TALK_LENGTH]
    return _answer(game, record, Replied(answer=REPLY, text=storable(text).strip(), words=words))


def _answer(game: Game, record: Heard, answer: Replied) -> Replied:
    """Log the answer as owed. For a player served by hand, the caller shows it to the moderator."""
    player = sender_to_answer(game, record)
    answer = answer.with_(player=player.name, via=game.route(player), reference=record.reference)
    return game.keep(answer.with_(identity=f"reply-{game.log.serial(player.name)}"))


def word_to_remember(game: Game, record: Heard, meant: list[str]) -> tuple[Player, str] | None:
    """The nickname or address which, had it been on file, would have made this message clear.

    Call it before the message is accepted, since the nickname is tried on the current orders.
    """
    sender = sender_of(game, record)
    if record.reason == Proof.WRONG_ADDRESS and record.address:
        return None if is_from_replaced_player(game, record) else (sender, record.address)
    taken = {likeness(name) for seat in game.seats for name in (seat.name, *seat.aliases)}
    if not record.word or name_fault(record.word) or likeness(record.word) in taken:
        return None
    fitting = [
        each
        for each in game.players
        for text in [record.text.replace(record.word, each.token)]
        if moves_in(game.consider(sender, text).orders) == moves_in(meant)
    ]
    return (fitting[0], record.word) if len(fitting) == 1 else None


def remember(game: Game, record: Heard, player: Player, word: str) -> None:
    seat = game.seats[player.seat]
    if record.reason == Proof.WRONG_ADDRESS:
        if fault := check_address(word):
            raise IllegalError(fault)
        game.change_seat(player, email=(*seat.email, word))
    else:
        game.change_seat(player, aliases=(*seat.aliases, word))
