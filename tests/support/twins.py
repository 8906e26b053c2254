"""Two games of Rival Gangs that differ only in a secret of Blue, played side by side."""

from copy import deepcopy
from random import Random

from support.bang import NAMES
from support.rival_gangs import TABLES, random_options, usual_seats

from modassist.rules.bang.catalogue import CHARACTERS
from modassist.rules.bang.characters import BASE
from modassist.rules.bang.moves import DRAW_DECK


class Twins:
    """Even numbers swap Blue's Leader and a Lackie; odd ones swap one character of Blue."""

    def __init__(self, number):
        self.random = random = Random(number)
        count, dodge_city = TABLES[number // 2 % len(TABLES)]
        self.names, self.seed = NAMES[:count], f"twins {number}"
        self.options = random_options(random, dodge_city) | {"character_choices": 1}
        cast = random.sample(CHARACTERS if dodge_city else BASE, count + 1)
        seats = usual_seats(self.names)
        for seat in seats.values():
            seat["character"] = cast.pop().name
        other = deepcopy(seats)
        self.swaps_roles = number % 2 == 0
        if self.swaps_roles:
            self.swapped = [1, count - 1]
            other["Bob"]["role"], other[self.names[-1]]["role"] = "lackie", "leader"
        else:
            self.swapped = [random.randrange(1, count, 2)]
            other[self.names[self.swapped[0]]]["character"] = cast.pop().name
        self.setups = [{"players": seats}, {"players": other}]
        self.red = self.names[::2]

    def is_out(self, tables):
        """Whether the rules have given the secret away, in either game."""
        for table in tables:
            for player in (table.players[seat] for seat in self.swapped):
                if not self.swaps_roles:
                    if player in table.revealed:
                        return True
                elif not player.alive or player in table.seen_above_max_life or table.over:
                    return True
        one, other = (
            [event.facts for event in table.events if event.kind == "compelled"] for table in tables
        )
        return self.swaps_roles and one != other

    def shared_move(self, matches, name):
        """A move of this awaited player that is legal in both games."""
        one, other = (
            [str(move) for move in match.table.question.moves(match.table.roster.find(name))]
            for match in matches
        )
        moves = [move for move in one if move in other]
        return self.random.choice(moves) if moves else None

    def shared_naming(self, tables):
        player = self.random.choice(tables[0].living)
        suspects = tables[0].suspects(player.team)
        if suspects and self.random.random() < 0.3:
            return player.name, f"investigate {self.random.choice(suspects)}"
        return None


def lone_draws(tables):
    """The hidden draw questions that only one of the games asks, each with the answer."""
    asked = [table.question is table.undecided_draw(table.turn) is not None for table in tables]
    return [
        (at, table.turn.name, str(DRAW_DECK))
        for at, table in enumerate(tables)
        if asked[at] and not (all(asked) and tables[0].turn.ability is tables[1].turn.ability)
    ]
