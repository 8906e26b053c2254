"""The `mailto:` buttons in a mail's HTML."""

from math import inf
from random import Random

import pytest
from support.bang import NAMES
from support.slow import all_slow_but, slow
from support.tapping import Tappers, parsed
from support.twins import Twins, lone_draws

from modassist.engine import Ask
from modassist.exchange.buttons import buttons_html
from modassist.rules import find_ruleset
from modassist.rules.buttons import MOST_BUTTONS, Buttons
from modassist.simulate.traffic import deal
from modassist.store.records import Held, Received

FOUR = NAMES[:4]
HEIST = {"godfather": "Ann", "loot": ["20k", "10k", "5k", "painting", "20k", "10k", "5k", "clip"]}


def saloon(game="bang", **seats):
    roles = ("sheriff", "outlaw", "outlaw", "renegade")
    if game != "bang":
        roles = ("leader", "leader", "lackie", "lackie")
    players = {
        name: {"role": role, "character": "none", "hand": ["Missed!"]}
        | ({} if game == "bang" else {"gang": ("Red", "Blue")[seat % 2]})
        | seats.get(name, {})
        for seat, (name, role) in enumerate(zip(FOUR, roles, strict=True))
    }
    setup = {"first": "Ann", "phase": "play", "players": players}
    return Tappers(game, FOUR, setup=setup, dodge_city=True)


def orders(table, name):
    return [link.order for link in table.links(name)]


def eager(links, random):
    """Those who attack and never defend make for a short game."""
    keen = [each for each in links if " at " in each.order or each.order in ("pass", "stand")]
    return random.choice(keen if keen and random.random() < 0.8 else links)


@pytest.mark.parametrize(
    ("name", "options"),
    [("cash-n-guns", {}), ("bang", {"dodge_city": True}), ("rival-gangs", {"seating": "zigzag"})],
)
@pytest.mark.parametrize("posts", [6, slow(inf)])
def test_a_whole_game_is_played_by_the_buttons_alone(name, options, posts):
    game = tap_until(Tappers(name, FOUR, **options), lambda game: game.over or game.number == posts)
    assert game.over or game.number == posts


@pytest.mark.parametrize(
    "events",
    [
        slow("Handcuffs, The Daltons, New Identity, Ghost Town"),
        slow("Ranch, Law of the West, Russian Roulette, Peyote"),
        slow("Sniper, Blood Brothers, Hard Liquor, A Fistful of Cards"),
        "Ricochet, Abandoned Mine",
    ],
)
def test_so_are_the_events(events):
    two_blue = {"table": ["Scope", "Barrel"]}
    setup = {
        "event": events.partition(",")[0],
        "events": events.partition(",")[2],
        "players": {"Bob": two_blue},
    }
    table = Tappers("bang", NAMES[:3], setup=setup, high_noon=True, fistful=True)
    game = tap_until(
        table, lambda game: game.over or game.status()["round"] > events.count(",") + 1
    )
    assert game.over or game.status()["event"] in ("High Noon", "A Fistful of Cards")


def test_a_useless_card_that_must_be_played_has_a_button():
    setup = {"first": "Ann", "event": "Law of the West", "deck": ["Missed!", "Beer 6H"]}
    setup["players"] = {"Ann": {"hand": ["Beer 7H"]}}
    table = Tappers("bang", FOUR, setup=setup, fistful=True, character_choices=0)
    assert orders(table, "Ann") == ["play Beer 6H"]


def tap_until(table, is_done):
    game, random = table.game, Random(1)
    for _ in range(300):
        if is_done(game):
            break
        for player in game.needed():
            link = eager([each for each in table.links(player) if each.is_answer], random)
            assert game.consider(game.player(player), f"{link.body}\nSent from my phone").sure
            (record,) = table.tap(player, link)
            assert (type(record), record.read) == (Received, (link.order,))
        game.resolve()
        table.send()
    assert not game.log.held()
    assert not any(entry.defaulted for entry in game.history)
    return game


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("cash-n-guns", 5, {}),
        ("bang", 8, {"dodge_city": True}),
        ("bang", 4, {"high_noon": True, "fistful": True}),
        ("rival-gangs", 8, {"dodge_city": True, "seating": "gangs", "character_choices": 2}),
    ],
)
@pytest.mark.parametrize("most", [150, slow(500)])
def test_every_button_is_read_as_sure_and_as_its_very_move(name, players, options, most):
    names = ["Beer", "Old Tom", "End", "Slab", "Zoë", "A & B?", "x<b>y", "Pass"][:players]
    game, random = deal(find_ruleset(name), names, "2", options, by_mail=True), Random(2)
    tried = 0
    while not game.over and tried < most:
        for player in map(game.player, game.needed()):
            offered = game.ruleset.buttons(game.table, player)
            for button in offered.answers(game.question) + offered.at_any_time():
                receipt = game.consider(player, f"Order: {button.order}\r\n\r\nSent from my phone")
                assert (receipt.sure, receipt.orders) == (True, [button.order])
                tried += 1
        player = game.match.waiting[0]
        game.play(player.name, str(random.choice(list(game.question.moves(player)))))
    assert tried > 100


def test_a_turn_has_one_button_for_each_useful_play():
    hand = ["BANG! AS", "BANG! 2C", "Beer", "Missed!", "Panic! JH"]
    table = saloon(Ann={"hand": hand, "table": ["Barrel"]})
    assert orders(table, "Ann") == [
        "play BANG! AS at Bob",
        "play BANG! AS at Di",
        "play Panic! JH at Bob pick hand",
        "play Panic! JH at Di pick hand",
        "end",
    ]
    assert table.links("Cy") == []
    mail = table.mails["Ann"]
    assert (
        mail.html.index("Your move") < mail.html.index("mailto") < mail.html.index("Your secrets")
    )
    assert "mailto" not in mail.parts[0]
    assert "<!--" not in mail.html + table.mails["Cy"].html


def test_a_diamond_has_its_own_button_where_apache_kid_would_ignore_it():
    table = saloon(Ann={"hand": ["BANG! 2D", "BANG! AS"]}, Bob={"character": "Apache Kid"})
    assert "play BANG! AS at Bob" in orders(table, "Ann")


def test_yesterdays_button_is_late_today():
    table = Tappers("cash-n-guns", FOUR, setup=HEIST)
    aim = table.link("Bob", "aim Ann bang")
    table.play(Ann="aim Bob click; pass", Bob="click Cy", Cy="click Di", Di="click Ann")
    stand = table.link("Bob", "stand")
    table.play(**dict.fromkeys(FOUR, "stand"))
    pick = table.link("Ann", "take 20k")
    table.play(Ann="take 20k")
    # Typed, this would be Ann's next pick, sent ahead.
    assert table.game.consider(table.game.player("Ann"), pick.order).sure
    late = table.tap("Ann", pick)
    while table.game.round == 1:
        table.game.resolve(defaults=True)
    table.send()
    late += table.tap("Bob", aim) + table.tap("Bob", stand)
    assert [(type(each), each.reason) for each in late] == [(Held, "late")] * 3
    assert table.game.orders_of(table.game.player("Bob")) == []
    table.send()
    assert "too late" in table.mails["Bob"].parts[0]
    assert table.tap("Bob", table.link("Bob", "aim Ann bang"))[0].read == ("aim Ann bang",)


def test_a_turns_buttons_last_for_the_turn_and_an_answers_for_one_attack():
    ann = {"hand": ["BANG! AS", "Gatling", "Mustang 8H"]}
    table = saloon(Ann=ann, Bob={"hand": ["Missed! 2S", "Missed! 3S"]})
    shot, gatling, end = (table.link("Ann", each) for each in ("play BANG", "play Gatling", "end"))
    table.tap("Ann", shot)
    table.play()
    hit = table.link("Bob", "pass")
    assert hit.label == "Take the hit"
    assert table.tap("Ann", gatling)[0].read == (gatling.order,)
    table.tap("Bob", table.link("Bob", "play Missed!"))
    table.play()
    assert table.tap("Bob", hit)[0].reason == "late"
    early = table.link("Di", "pass")
    table.play(Bob="pass")
    assert table.tap("Di", early)[0].read == ("pass",)
    table.play(Cy="pass", Ann="end")
    assert table.tap("Ann", end)[0].reason == "late"


def test_a_button_of_an_undone_post_is_late():
    table = saloon(Ann={"hand": ["BANG! AS"]})
    table.play(Ann="bang Bob")
    hit = table.link("Bob", "pass")
    table.game.undo()
    table.play(Ann="instead bang Bob")
    assert table.tap("Bob", hit)[0].reason == "late"


def test_buttons_that_a_reply_quotes_are_not_taken_for_the_players_words():
    table = saloon(Ann={"hand": ["BANG! AS"]}, Bob={"hand": ["Missed! 2S"]})
    table.play(Ann="bang Bob")
    quote = "> Play Missed! 2♠ Take the hit\n> Take the hit\n> <mailto:m@example.org> Take the hit"
    (record,) = table.write("Bob", f"missed\n\nOn Monday, Saloon <m@example.org> wrote:\n{quote}")
    assert (record.read, record.quoted) == (("play Missed!",), ())


def test_a_button_is_no_proof_from_another_players_address():
    table = saloon()
    (record,) = table.tap("Bob", table.link("Ann", "end"))
    assert (type(record), record.reason) == (Held, "wrong address")


def test_names_stay_text_in_the_page_and_in_the_address():
    names = ["Ann", '"><script>x', "a&cc=b@c.d", "50% + #1?", "<!--buttons-->"]
    table = Tappers("cash-n-guns", names)
    page = parsed(table.mails["Ann"].html)
    assert "script" not in page.tags
    assert [link.label for link in page.links] == names[1:] * 2
    for link in page.links[:4]:
        assert link.to == "moderator@example.org"
        assert table.tap("Ann", link)[0].read == (link.order,)
        assert table.game.table.parse(link.order).target.name == link.label


def test_a_new_question_gets_buttons_with_no_more_code():
    class Bid(Ask):
        step = "bid"

        def moves(self, player):
            return [*(f"bid {number}" for number in range(1000)), "pass"]

    table = saloon().game.table
    buttons = Buttons(table, table.players[0]).answers(Bid(table.players[0]))
    assert [each.label for each in (buttons[0], buttons[-1])] == ["Bid 0", "Pass"]
    assert len(buttons) == MOST_BUTTONS


@pytest.mark.parametrize(
    ("ann", "warned"),
    [
        ({"character": "Calamity Janet", "hand": ["Missed! 2S", "BANG! AS"]}, "play Missed! 2S"),
        ({"character": "Slab the Killer", "hand": ["BANG! AS", "Duel"]}, "play BANG! AS"),
        ({"character": "Chuck Wengam"}, "ability"),
        ({"character": "Suzy Lafayette", "hand": ["Mustang 8H"]}, "play Mustang 8H"),
        ({"character": "Tequila Joe", "hand": ["Beer 6H"], "life": 1}, "play Beer 6H"),
        ({"character": "Sean Mallory", "hand": ["Missed!"] * 5}, "end"),
        ({"character": "Lucky Duke", "hand": ["BANG! AS"]}, "nothing"),
    ],
)
def test_a_button_that_would_unmask_says_so(ann, warned):
    links = [each for each in saloon("rival-gangs", Ann=ann).links("Ann") if each.is_answer]
    assert warned == "nothing" or any("unmasks you" in link.label for link in links)
    for link in links:
        assert ("unmasks you" in link.label) == link.order.startswith(warned)
    shown = saloon("rival-gangs", Ann=ann | {"revealed": True})
    assert "unmasks you" not in shown.mails["Ann"].html


@pytest.mark.parametrize("games", [30, slow(120)])
def test_the_warning_agrees_with_what_then_happens(games):
    ruleset, warnings, not_at_once, unwarned = find_ruleset("rival-gangs"), 0, 0, []
    for seed in range(games):
        match, random = ruleset.start(NAMES[:8], str(seed), {"dodge_city": True}), Random(seed)
        table = match.table
        for _ in range(80):
            player, question, told = match.waiting[0], table.question, len(table.events)
            buttons = ruleset.buttons(table, player)
            move = random.choice(list(buttons.moves(question)))
            warns = bool(buttons.button(move).warning)
            match.play(player, move)
            events = [(kind, facts.get("player")) for kind, _, facts in table.events[told:]]
            # A hit on others or a new turn can bring an ability about, which no button can foresee.
            ends = ("turn_began", "eliminated", "exploded")
            cut = next((at for at, (kind, _) in enumerate(events) if kind in ends), None)
            is_shown = ("revealed", player.name) in events[:cut]
            met_a_secret = move.target and ("revealed", move.target.name) in events
            warnings += warns
            if is_shown and not warns and not met_a_secret:
                unwarned.append((seed, player.character.name, str(move)))
            not_at_once += warns and not is_shown
            if table.over:
                break
    assert unwarned == []
    assert warnings > games * 5 / 6
    assert not_at_once < warnings / 20  # as in a Duel, at whose end Molly Stark draws


@pytest.mark.parametrize("below", ["Wait, no.", "Or should I?", "bang Di"])
def test_words_added_below_a_buttons_order_still_count(below):
    table = saloon(Ann={"hand": ["BANG! AS"]})
    text = f"{table.link('Ann', 'play BANG! AS at Bob').body}{below}"
    assert not table.game.consider(table.game.player("Ann"), text).sure


@pytest.mark.parametrize("number", all_slow_but([0, 1], range(8)))
def test_no_button_depends_on_the_other_gangs_secrets(number):
    twins, ruleset = Twins(number), find_ruleset("rival-gangs")
    games = [
        deal(ruleset, twins.names, twins.seed, twins.options, setup, by_mail=True)
        for setup in twins.setups
    ]
    compared = 0
    for _ in range(40):
        tables = [game.table for game in games]
        if twins.is_out(tables) or games[0].over:
            break
        for name in twins.red:
            one, other = (buttons_html(game, game.player(name)) for game in games)
            assert one == other
            compared += bool(one)
        if lone := lone_draws(tables):
            for at, name, move in lone:
                games[at].play(name, move)
                games[at].resolve()
            continue
        name = games[0].match.waiting[0].name
        if not (move := twins.shared_move([game.match for game in games], name)):
            break
        for game in games:
            game.play(name, move)
            game.resolve()
    assert compared
