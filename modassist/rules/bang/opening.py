"""From the deal to the first turn."""

from modassist.engine import Flow
from modassist.rules.bang.questions import ChooseCharacter
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Character


def become(table: BangRules, player: Cowboy, character: Character) -> None:
    player.character, player.offered = character, []
    player.max_life = table.full_life(player, character)
    if player.alive:
        player.ability = table.own_ability(player)
        player.life = player.set_life or player.max_life


def choose_characters(table: BangRules) -> Flow[None]:
    """Everyone who was dealt two characters keeps one, all at once."""
    choices = yield ChooseCharacter(table)
    for player in table.players:
        if player.offered:
            name = choices[player].word if player in choices else player.offered[0].name
            kept, *others = sorted(player.offered, key=lambda each: each.name != name)
            if table.event_pile.needs_spares:
                player.spare = player.spare or others[0]
            become(table, player, kept)
    table.announce_characters()
    for player in table.players:
        if player.spare:
            table.tell("spare", (player,), player=player.name, character=player.spare.name)


def deal_hands(table: BangRules) -> None:
    """From the bottom of the deck, so that the top stays as `[setup]` gave it."""
    for player in table.living:
        if not player.set_hand:
            count = table.starting_hand_size(player)
            table.gain(player, table.deck[:count], "deal")
            del table.deck[:count]
    table.tell("dealt", hand_sizes={player.name: len(player.hand) for player in table.living})
    for player in table.living:
        table.catch_up(player)
