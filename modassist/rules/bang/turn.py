"""The game from turn to turn. It names no card and no character."""

from modassist.engine import Flow, ask
from modassist.rules.bang import death, plays
from modassist.rules.bang.moves import END, Move
from modassist.rules.bang.questions import Discard
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy


def play_game(table: BangRules) -> Flow[None]:
    yield from table.opening()
    start = table.order.index(table.first)
    while True:
        for player in table.order[start:] + table.order[:start]:
            if player.alive:
                yield from take_turn(table, player)
            table.skip_to_play = False
        table.round += 1


def take_turn(table: BangRules, player: Cowboy) -> Flow[None]:
    table.turn = player
    table.turns += 1
    table.tell("turn_began", player=player.name, turn=table.turns, round=table.round)
    if table.skip_to_play or (yield from start_turn(table, player)):
        yield from play_phase(table, player)
        yield from discard_phase(table, player)
    player.bangs_played = player.ability_uses = 0
    player.fresh.clear()
    table.after_turn(player)


def start_turn(table: BangRules, player: Cowboy) -> Flow[bool]:
    """The checks and the draw. Returns whether the turn goes on."""
    checked = [card for card in player.table if card.kind.turn_check]
    for card in sorted(checked, key=lambda card: card.kind.turn_check):
        if card not in player.table:  # the moderator has moved it meanwhile
            continue
        outcome = card.kind.before_turn(table, player, card)
        if not (outcome if isinstance(outcome, bool) else (yield from outcome)):
            player.character.miss_turn(player)
            return False
    yield from player.character.begin_turn(table, player) or ()
    if player.alive:
        yield from table.before_draw(player) or ()
    if player.alive:
        yield from player.ability.draw_phase(table, player) or ()
    return player.alive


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
    if player.ability.hand_limit and len(player.hand) > table.shown_life(player):
        table.ability_fired(player)
    question = Discard(table, player)
    while question.is_open():
        move = yield from ask(question)
        if move and move.card:
            table.discard_from(player, player.hand, move.card, "limit")
