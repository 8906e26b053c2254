"""Words for answering an attack, and for a dying player's choice."""

from itertools import pairwise

from modassist.errors import AmbiguousError
from modassist.orders.vocabulary import Token
from modassist.rules.bang import answers
from modassist.rules.bang.attack import DUEL, SHOT
from modassist.rules.bang.cards import BANG, MISSED
from modassist.rules.bang.moves import PASS, Move
from modassist.rules.bang.names import card_named
from modassist.rules.bang.orders.fight import facing
from modassist.rules.bang.orders.said import Said, counted
from modassist.rules.bang.orders.words import LOOSE
from modassist.rules.bang.units import A_BANG, Card

_LACKS = "have? (no|not) (have|play|discard|drink)? any? (card|defend|fight|answer|drink) hand?"
_NO_HELP = f"({_LACKS} | have nobody)"
_TAKES_IT = "(pass | hit | die | (lose|take) (number life? | life) | take attack)"
_GIVES_UP = f"({_NO_HELP} | {_TAKES_IT} (from? (name possessive?)? attack?))+"
_ANSWERS = "(answer|defend|fight|play|discard|shoot|with)* ((number|times)? card times?)+ answer?"


def has_no_answer(said: Said) -> bool:
    """As in "I take the hit" and "no Missed!, so I lose a life"."""
    attack = said.table.attack
    if said.fits("shoot hit?") and said.tokens[0].text.lower() == "hit":
        return said.is_attacked and said.alone
    named = [token for token in said.all("card") if attack and token.value.kind.name == attack.name]
    named = [token for token in named if not token.after and token is not said.tokens[0]]
    if said.has("take", "hit", "lose") and named:
        said = said.but(
            [each._replace(kind="attack") if each in named else each for each in said.tokens]
        )
    if said.values("name") not in ([], [attack and attack.player]):
        return False
    for before, token in pairwise(said.tokens):
        if token.after == ";" or (token.after and before.kind in ("no", "not", "take", "lose")):
            return False
    return said.fits(_GIVES_UP) and said.values("number") in ([], [1])


def is_only_a_remark(said: Said) -> bool:
    """Words such as "ouch" and "I have no Missed!" may come before a real answer."""
    return not any(
        each.kind in ("pass", "die", "lose", "take", "shoot")
        or (each.kind == "hit" and each.value != LOOSE)
        for each in said.tokens
    )


def answered(said: Said) -> list[Move] | None:
    """The cards that the clause spends on the attack that its sender faces."""
    question = facing(said.table.question, said.player)
    if question is None or not (said.is_one_list or said.fits("defend play? card")):
        return None
    if said.fits("have number? card"):
        return []  # to hold a card is not to play it
    bare = _without_the_attack(said, question).without("table")
    if bare.fits("play? card (dying | draw number?)"):  # "the Plate saves me", "Dodge, draw 1"
        bare = bare.without("dying", "draw", "number")
    is_taunt = bare.fits("other card name?") and bare.tokens[0].text.lower() == "you"
    if is_taunt and bare.cards[0].kind is MISSED and bare.values("name") in ([], [said.player]):
        bare = bare.without("other", "name")  # "You missed me!"
    shoots_back = bare.fits("shoot answer?") and question.attack.kind != SHOT
    if shoots_back and not said.on_turn:
        return [Move("play", BANG.bare)]
    if bare.fits("(defend|fight) shots?") or _is_the_verb_dodge(bare):
        return _the_obvious_answer(said, question)
    if bare.fits("card with card+") and bare.cards[0].kind.answers:  # "dodge with my Missed!"
        bare = bare.but(bare.tokens[1:])
    if not bare.fits(_ANSWERS) or not (cards := counted(bare)):
        return None
    fitting = [card for card in cards if _fits(said, card, question)]
    if len(fitting) < len(cards) and (said.on_turn or len(cards) > 1):
        return None
    if len(set(bare.cards)) > 1 and not all(card.kind.answers for card in cards):
        return None
    if said.on_turn and said.has("name"):
        raise AmbiguousError(
            f'{said.text} could be for the Duel or for after it. Send "play {cards[0]}" to answer, '
            f'or "play {cards[0]} at NAME" for a shot.'
        )
    return [Move(_verb(said, card), _as_held(said, card)) for card in cards]


def _as_held(said: Said, card: Card) -> Card:
    """The post asks Calamity Janet for a Missed! even when hers is a BANG!, and the reverse."""
    twin = {BANG.bare: MISSED.bare, MISSED.bare: BANG.bare}.get(card)
    hand = said.player.hand
    swaps = said.player.ability.stand_in(MISSED.bare, A_BANG)
    return twin if twin and swaps and twin.among(hand) and not card.among(hand) else card


def _without_the_attack(said: Said, question: answers.Respond) -> Said:
    """Leave out what only points at it: "on Bob's BANG!", "for the Indians!", "as a Missed!"."""
    attack, tokens = question.attack, list(said.tokens)
    for at, token in enumerate(tokens[1:-1], 1):
        stands_for = tokens[at + 1]
        if token.kind == "as" and stands_for.kind == "card" and stands_for.value.kind.answers:
            del tokens[at : at + 2]
            break
    rivals = {attack.player, *attack.duellists} - {said.player}
    if set(said.values("name")) <= rivals and not said.has("does") and tokens[0].kind != "name":
        tokens = [each for each in tokens if each.kind not in ("name", "possessive", "from")]
    pointers = [each for each in tokens[1:] if _points_at(each, attack.name)]
    left = [each for each in tokens if each not in pointers]
    # "Shoot a BANG!" spends one, where "shoot the Indians!" does not.
    means = ("card", "defend", "fight", *["shoot"] * (attack.kind != SHOT))
    return said.but(left if any(each.kind in means for each in left) else tokens)


def _points_at(token: Token, name: str) -> bool:
    if token.kind != "card" or token.value.kind.name != name or token.value.suit:
        return False
    # Calamity Janet can answer a BANG! with "Missed! BANG!".
    return not token.after or (token.after == "!" and bool(token.lead or name != BANG.name))


def _is_the_verb_dodge(said: Said) -> bool:
    if not said.fits("card shots?") or (card := said.cards[0]).suit:
        return False
    return card.kind.name == "Dodge" and not card.among(said.player.hand)


def _the_obvious_answer(said: Said, question: answers.Respond) -> list[Move] | None:
    """With no card named ("I dodge"), the player must have only one kind to answer with."""
    if said.has("fight") == (question.attack.kind == SHOT):
        return None
    moves = [move for move in question.moves(said.player) if move != PASS]
    ways = {Move(move.verb, move.card.kind.bare) for move in moves if move.card}
    if len(ways) > 1:
        return None
    count = 1 if question.attack.kind == DUEL else question.needed
    lacking = Move("play", card_named(question.attack.calls_for))
    return [next(iter(ways), lacking)] * count


def _fits(said: Said, card: Card, question: answers.Respond) -> bool:
    wanted = question.attack.calls_for
    return card.kind.answers == wanted or said.player.ability.stand_in(card, wanted)


def _verb(said: Said, card: Card) -> str:
    on_table = card.among(said.player.table)
    in_hand_too = card.among(said.player.hand) and not card.kind.answers
    return "use" if on_table and not in_hand_too else "play"
