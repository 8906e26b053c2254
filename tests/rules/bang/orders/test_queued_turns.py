import pytest
from support.forum_table import Forum

DODGE_CITY = {"dodge_city": True}


def test_a_turn_pauses_for_an_answer_and_goes_on():
    forum = Forum(Ann={"hand": "Schofield, BANG!, Duel, Jail", "life": 1}, Cy={"hand": "Missed!"})
    forum.send("Ann", "Schofield; bang Cy; end; discard Duel")
    assert forum.resolve() == ["Ann: play Schofield", "Ann: play BANG! at Cy"]
    assert forum.missing() == ["Cy"]
    forum.send("Cy", "Missed!")
    assert forum.resolve() == ["Cy: play Missed!", "Ann: end", "Ann: discard Duel"]


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("Schofield; bang Cy", "Cy is at distance 3 (Mustang), and your Schofield reaches 2."),
        ("bang Bob; bang Di", "only one BANG! card a turn"),
        ("Volcanic; bang Bob; Schofield; bang Bob", "only one BANG! card a turn"),
        ("Schofield; Schofield", 'You have no Schofield left after "play Schofield".'),
        ("panic Bob's Barrel; cat balou Bob's Barrel", "Bob has no Barrel on the table."),
        ("cat balou Bob", 'You can "pick hand" or "pick Barrel'),
        ("end; bang Bob", 'comes after your "end"'),
        ("discard Panic", 'You discard after "end"'),
        ("Schofield; bang Bob; end; discard Panic", "you would hold 4 and may keep 5"),
        ("bang Bob; bang Bobb", "Did you mean Bob?"),
        pytest.param("Beer, " * 30, "You have no Beer", id="too many"),
        ("Schofielt; end", "Did you mean Schofield?"),
    ],
)
def test_a_refusal_gives_the_rule_after_the_earlier_orders(words, rule):
    forum = Forum(
        Ann={"hand": "Schofield, Volcanic, BANG!, BANG!, Panic!, Cat Balou"},
        Bob={"hand": "Beer", "table": "Barrel"},
        Cy={"table": "Mustang"},
    )
    assert rule in forum.refusal("Ann", words)


def test_a_later_message_joins_the_queue_unless_it_says_instead():
    forum = Forum(Ann={"hand": "Schofield, BANG!"})
    forum.send("Ann", "Schofield")
    forum.send("Ann", "bang Cy")
    assert forum.on_file("Ann") == ["play Schofield", "play BANG! at Cy"]
    forum.send("Ann", "instead bang Bob, end")
    assert forum.on_file("Ann") == ["play BANG! at Bob", "end"]


def test_checking_a_queue_changes_nothing():
    game = Forum(Ann={"hand": "Panic!, Beer, Jail", "life": 2}, Bob={"table": "Scope"}).game
    before = game.status()
    game.record("Ann", "panic Bob's Scope; Scope; Beer; jail Bob; end")
    assert game.status() == {**before, "missing": []}


@pytest.mark.parametrize("play", ["Stagecoach", "panic Bob's hand", "General Store"])
def test_unseen_cards_stop_the_queue(play):
    forum = Forum(Ann={"hand": "Stagecoach, Panic!, General Store, Barrel"}, Bob={"hand": "Beer"})
    forum.send("Ann", f"{play}; Barrel; end")
    assert len(forum.resolve()) == 1
    [(orders, reason)] = forum.dropped
    assert (orders, "new cards" in reason) == ("play Barrel; end", True)


def test_a_card_from_the_table_has_been_seen():
    forum = Forum(Ann={"hand": "Panic!"}, Bob={"table": "Barrel"})
    forum.send("Ann", "panic Bob; Barrel; end")
    assert forum.resolve() == [
        "Ann: play Panic! at Bob pick Barrel",
        "Ann: play Barrel",
        "Ann: end",
    ]


def test_a_death_stops_the_queue():
    forum = Forum(Ann={"hand": "BANG!"}, Di={"life": 1})
    forum.send("Ann", "bang Di; end")
    assert forum.resolve() == ["Ann: play BANG! at Di"]
    assert forum.dropped == [("end", "Di is out of the game, so you may want to think again.")]


def test_nothing_runs_after_an_order_that_has_become_illegal():
    forum = Forum(Ann={"hand": "BANG!, Barrel"}, Bob={"character": "El Gringo"})
    forum.send("Ann", "bang Bob; Barrel; end")
    assert forum.resolve() == ["Ann: play BANG! at Bob"]
    assert forum.dropped == [("play Barrel; end", "You have no Barrel in your hand.")]
    assert forum.missing() == ["Ann"]


def test_a_queued_beer_is_not_taken_for_a_rescue_in_the_players_own_duel():
    forum = Forum(Ann={"hand": "Duel, BANG!, Beer, Beer", "life": 1}, Bob={"hand": "BANG!, BANG!"})
    forum.send("Bob", "always fight")
    forum.send("Ann", "duel Bob; Beer; end")
    assert forum.resolve() == ["Ann: play Duel at Bob", "Bob: play BANG!"]
    forum.send("Ann", "BANG!")
    assert forum.resolve() == ["Ann: play BANG!", "Bob: play BANG!"]
    forum.send("Ann", "pass")
    assert forum.resolve() == ["Ann: pass"]
    forum.send("Ann", "Beer")
    assert forum.resolve() == ["Ann: play Beer", "Ann: play Beer", "Ann: end"]


def test_early_answers_are_played_in_seat_order():
    hand = {"hand": "Missed!"}
    forum = Forum(Ann={"hand": "Gatling"}, Bob=hand, Cy=hand, Di=hand)
    forum.send("Ann", "Gatling")
    forum.resolve()
    forum.send("Di", "Missed")
    forum.send("Cy", "take the hit")
    assert forum.game.needed() == ["Bob"]
    forum.send("Bob", "Missed")
    assert forum.resolve() == ["Bob: play Missed!", "Cy: pass", "Di: play Missed!"]


def test_an_unused_answer_is_not_kept_for_the_next_attack():
    forum = Forum(
        Ann={"hand": "Gatling, BANG!"},
        Bob={"hand": "Beer"},
        Di={"hand": "Missed!", "table": "Barrel"},
        deck="Beer 6H, Duel JS",
    )
    forum.send("Ann", "Gatling; bang Di")
    forum.resolve()
    forum.send("Di", "Missed")
    forum.send("Bob", "pass")
    assert forum.resolve() == ["Bob: pass", "Ann: play BANG! at Di"]
    assert (forum.missing(), forum.dropped) == (["Di"], [])


def test_a_beer_and_a_second_missed_go_with_the_answer():
    forum = Forum(
        Ann={"hand": "BANG!, BANG!", "character": "Slab the Killer", "table": "Volcanic"},
        Bob={"hand": "Missed!, Missed!, Beer", "life": 1},
    )
    forum.send("Ann", "bang Bob twice")
    forum.resolve()
    forum.send("Bob", "Missed, Missed")
    assert forum.resolve() == ["Bob: play Missed!"] * 2 + ["Ann: play BANG! at Bob"]
    assert '"pass; play Beer"' in forum.refusal("Bob", "Beer")
    forum.send("Bob", "pass; Beer")
    assert forum.resolve() == ["Bob: pass", "Bob: play Beer"]


def test_the_notation_can_be_meant_loosely():
    forum = Forum(Ann={"hand": "Indians!"}, Bob={"hand": "BANG!"})
    forum.send("Ann", "use Indians!")
    forum.resolve()
    assert forum.send("Bob", "discard BANG!") == ["play BANG!"]


def test_store_picks_can_be_sent_ahead():
    forum = Forum(Ann={"hand": "General Store"}, deck="Barrel, Beer, Duel, Jail")
    forum.send("Ann", "Store")
    forum.resolve()
    forum.send("Cy", "take Barrel")
    forum.send("Bob", "take Duel")
    forum.send("Ann", "take Barrel and equip it")
    assert forum.resolve() == ["Ann: take Barrel", "Bob: take Duel"]
    assert [order for order, _ in forum.dropped] == ["take Barrel"]
    forum.send("Cy", "Jail")
    assert forum.resolve() == ["Cy: take Jail", "Ann: play Barrel"]


def test_brawl_picks_stay_with_their_players():
    both = {"hand": "Beer", "table": "Barrel"}
    forum = Forum(
        options=DODGE_CITY, Ann={"hand": "Brawl, Duel"}, Bob=both, Cy={"hand": "Jail"}, Di=both
    )
    forum.send("Ann", "Brawl with Duel; Di's Barrel; Cy's hand; pick hand; end")
    assert forum.resolve()[1:] == ["Ann: pick hand", "Ann: pick Barrel", "Ann: end"]
    assert forum.dropped == []


def test_sid_trades_off_turn():
    forum = Forum(Cy={"character": "Sid Ketchum", "life": 2, "hand": "Duel, Jail"})
    forum.send("Cy", "discard Duel and Jail to heal")
    assert forum.resolve()[0].startswith("Cy: ability with Duel")


def test_only_open_moves_count_in_the_thread():
    kit = Forum(phase="start", Ann={"character": "Kit Carlson"}, deck="Barrel, Beer, Duel").game
    for words in ("take Beer", "take Gatling", "always dodge", "prefer Beer"):
        assert kit.receive("Ann", words, public_only=True).orders == []
    assert kit.receive("Ann", "take Gatling", public_only=True).problem is None
    game = Forum(Ann={"hand": "BANG!"}).game
    read = game.receive("Ann", "bang Bob; always beer", public_only=True).orders
    assert read == ["play BANG! at Bob"]


def test_what_others_hold_does_not_change_a_reply():
    messages = [
        "bang Bob; end",
        "duel Bob; end; discard BANG!",
        "panic Bob; Beer",
        "shoot the outlaw",
    ]

    def replies(hand, deck, **roles):
        seats = {name: {"role": role, "hand": hand} for name, role in roles.items()}
        game = Forum(Ann={"hand": "BANG!, Duel, Panic!"}, deck=deck, **seats).game
        receipts = [game.book.consider(game.player("Ann"), words) for words in messages]
        return [(receipt.orders, str(receipt.problem)) for receipt in receipts]

    assert replies("Missed!", "Beer", Bob="outlaw", Di="renegade") == replies(
        "Beer", "Jail", Bob="renegade", Di="outlaw"
    )


def test_a_second_pass_confirms_the_first():
    forum = Forum(Ann={"hand": "BANG!"}, Bob={"hand": "Missed!"})
    forum.send("Ann", "bang Bob")
    forum.resolve()
    assert forum.send("Bob", "pass") == forum.send("Bob", "pass") == ["pass"]
    assert forum.on_file("Bob") == ["pass"]
