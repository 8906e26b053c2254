"""A variant changes the game by overriding named rules, with no change to the flow."""

from support.bang import NAMES, heard, refusal, run

from modassist.engine import MODERATOR, Chance, Deal, Match
from modassist.engine.settings import read_options
from modassist.rules.bang import RULESET
from modassist.rules.bang.table import BangTable


def start(table_type, **seats):
    roles = zip(NAMES, ("sheriff", "outlaw", "outlaw", "renegade"), strict=False)
    players = {
        name: {"role": role, "character": "none", "hand": [], **seats.get(name, {})}
        for name, role in roles
    }
    setup = {"phase": "play", "players": players}
    options = read_options({}, RULESET.options)
    return Match(table_type(Deal(NAMES[:4], Chance("variant"), options, setup)))


class Masked(BangTable):
    fired = ()

    def knows_character(self, viewer, player):
        return viewer.knows(player) or player in self.fired

    def ability_fired(self, player):
        self.fired = (*self.fired, player)


def test_a_card_at_a_player_who_proves_too_far_goes_back():
    match = start(Masked, Ann={"hand": ["BANG!"]}, Bob={"character": "Paul Regret"})
    run(match, "Ann: play BANG! at Bob")
    assert heard(match)[-1]["kind"] == "sent_back"
    assert "(Paul Regret)" in refusal(match, "Ann: play BANG! at Bob")
    run(match, "Ann: play BANG! at Di")
    assert match.status(MODERATOR)["players"]["Di"]["life"] == 3


def test_an_ability_fires_only_when_it_changes_the_outcome():
    match = start(
        Masked, Ann={"character": "Rose Doolan", "hand": ["BANG!", "Panic!"]}, Cy={"hand": ["Beer"]}
    )
    run(match, "Ann: play BANG! at Bob")
    assert not match.table.fired
    run(match, "Ann: play Panic! at Cy")
    assert [player.name for player in match.table.fired] == ["Ann"]


def test_turns_may_differ_from_seats():
    class Crosswise(BangTable):
        def opening(self):
            ann, bob, cy, di = self.players
            self.arrange(self.players, [ann, cy, bob, di])
            yield from super().opening()

    match = start(Crosswise, Ann={"hand": ["BANG!"]})
    assert "distance 2" in refusal(match, "Ann: play BANG! at Cy")
    run(match, "Ann: end")
    assert match.status(MODERATOR)["turn"] == "Cy"
