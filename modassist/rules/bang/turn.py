"""The game from turn to turn. It names no card, no character and no event."""

from operator import attrgetter

from modassist.engine import Flow, ask
from modassist.rules.bang import death, plays
from modassist.rules.bang.moves import END, Move
from modassist.rules.bang.questions import Discard
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy

_CHECK_ORDER = attrgetter("kind.turn_check")


def play_game(table: BangRules) -> Flow[None]:
    yield from table.opening()
    player = table.first
    while True:
        yield from visit_seat(table, player)
        player = table.next_seat(player)
        if player is table.first:
            table.round += 1


def visit_seat(table: BangRules, player: Cowboy) -> Flow[None]:
    if table.turns and table.event_pile.cards and player.role == table.leading_role:
        yield from turn_event(table, player)
    modifier = table.modifier
    returns = not (player.alive or player.dropped) and modifier.brings_back(table, player)
    if (player.alive or returns) and (yield from take_turn(table, player)):
        yield from take_turn(table, player, is_extra=True)


def turn_event(table: BangRules, leader: Cowboy) -> Flow[None]:
    table.turn, table.event_arrives = leader, True
    pile = table.event_pile
    table.put_in_force(modifier := pile.cards.pop(0))
    table.tell("event_began", name=modifier.name, text=modifier.text, is_last=modifier.is_last)
    for player in table.round_from(leader):
        table.catch_up(player)
    yield from modifier.arrive(table) or ()
    table.event_arrives = False


def take_turn(table: BangRules, player: Cowboy, *, is_extra: bool = False) -> Flow[bool]:
    """Returns whether the event in force gives the player another turn."""
    table.turn = player
    table.turns += 1
    table.tell("turn_began", player=player.name, turn=table.turns, round=table.round)
    if not player.alive:
        death.revive(table, player)
    if is_played := table.skip_to_play or (yield from start_turn(table, player)):
        yield from play_phase(table, player)
        yield from discard_phase(table, player)
    if player.ghost:
        yield from death.eliminate(table, [(player, None)])
    may_go_on = is_played and player.alive and not is_extra
    goes_on = may_go_on and table.modifier.gives_another_turn(table, player)
    player.end_turn()
    table.skip_to_play = False
    table.after_turn(player)
    return goes_on


def start_turn(table: BangRules, player: Cowboy) -> Flow[bool]:
    """The checks and the draw. Returns whether the turn goes on."""
    yield from table.modifier.begin_turn(table, player) or ()
    checked = [card for card in table.working_cards(player) if card.kind.turn_check]
    for card in sorted(checked, key=_CHECK_ORDER):
        if card not in player.table:  # the moderator has moved it meanwhile
            continue
        outcome = card.kind.before_turn(table, player, card)
        if not (outcome if isinstance(outcome, bool) else (yield from outcome)):
            table.own_ability(player).miss_turn(player)
            return False
    if player.alive:
        yield from table.own_ability(player).begin_turn(table, player) or ()
    if player.alive:
        yield from table.before_draw(player) or ()
    if player.alive:
        yield from draw_phase(table, player)
    return player.alive


def draw_phase(table: BangRules, player: Cowboy) -> Flow[None]:
    move = yield from table.ask_how_to_draw(player)
    if player.alive:
        yield from table.modifier.draw_phase(table, player, move) or ()
    if player.alive:
        yield from table.modifier.after_draw(table, player) or ()


def play_phase(table: BangRules, player: Cowboy) -> Flow[None]:
    player.ability_uses = 0  # a use off turn does not count
    question = table.play_question(player)
    while player.alive:
        table.before_play(player)
        move = (yield question).get(player)
        if move == END:
            table.tell("ended", player=player.name)
            yield from table.after_play_phase(player) or ()
            return
        if move:
            yield from make_play(table, player, move)


def make_play(table: BangRules, player: Cowboy, move: Move) -> Flow[None]:
    """A card is finished before anyone whom it kills is eliminated."""
    yield from plays.perform(table, player, move)
    if table.fallen:
        yield from death.bury_the_fallen(table)


def discard_phase(table: BangRules, player: Cowboy) -> Flow[None]:
    keeps_more = player.ability.hand_limit and len(player.hand) > table.shown_life(player)
    if keeps_more and not player.ghost:
        table.ability_fired(player)
    question = Discard(table, player)
    while question.is_open():
        move = yield from ask(question)
        if move and move.card and table.modifier.hides_discards:
            table.put_on_deck(player, move.card)
        elif move and move.card:
            table.discard_from(player, player.hand, move.card, "limit")
