"""Players' questions about the rules, and the answers."""

from pathlib import Path

import pytest
from support.bang import NAMES
from support.cli import new_heist, run
from support.slow import all_slow_but
from support.tapping import Tappers
from support.twins import Twins

from modassist import Game
from modassist.exchange.lookups import MOST_TOPICS, look_ups
from modassist.game.reference import Reference
from modassist.rules import find_ruleset, game_names
from modassist.rules.bang.catalogue import CHARACTERS, KINDS, MODIFIERS
from modassist.rules.cash_n_guns.loot import BY_PREFERENCE
from modassist.simulate.traffic import deal


def dealt(name="bang", setup=None, names=NAMES[:4], **options):
    return deal(find_ruleset(name), names, "1", options, setup, by_mail=True)


def anns_turn():
    ann = {"role": "sheriff", "character": "Lucky Duke", "hand": ["Barrel", "BANG!"]}
    setup = {"phase": "play", "players": {"Ann": ann}}
    return dealt(setup=setup, names=["Ann", "Bob", "Rose", "Di"], character_choices=1)


def answer(name, word, players=6, **options):
    return Reference(find_ruleset(name), players, options).answer([word], "text")


@pytest.mark.parametrize(
    ("text", "words", "rest"),
    [
        ("What does Barrel do?", ["Barrel"], ""),
        ("what does the barrel do", ["Barrel"], ""),
        ("card Barrel", ["Barrel"], ""),
        ("card dynamyte", ["Dynamite"], ""),
        ("Hi! Sorry, what's a Panic! card again?", ["Panic!"], ""),
        ("Can you remind me how Dynamite works?", ["Dynamite"], ""),
        ("What is Slab’s ability?", ["Slab the Killer"], ""),
        ("who is jose delgado", ["José Delgado"], ""),
        ("What do Jail and Rev. Carabine do?", ["Jail", "Rev. Carabine"], ""),
        ("Bart Cassidy", ["Bart Cassidy"], ""),
        ("renegade", ["Renegade"], ""),
        ("Mustang?", ["Mustang"], ""),
        ("RULES", ["rules"], ""),
        ("What are the rules, please?", ["rules"], ""),
        ("rules distance", ["Distance"], ""),
        ("bang Bob\r\nWhat does Jail do?\r\nend", ["Jail"], "bang Bob\nend"),
        ("I shoot Bob. What does Jail do?", ["Jail"], "I shoot Bob."),
        ("What does Jail do? Thanks", ["Jail"], ""),
    ],
)
def test_questions_about_the_rules(text, words, rest):
    game = anns_turn()
    assert look_ups(game, game.player("Ann"), text) == (words, rest)


@pytest.mark.parametrize(
    "text",
    [
        "Barrel",
        "Barrel?",
        "Card: BANG!\nTarget: Bob",
        "Beer",
        "bang Bob\nBart Cassidy",
        "Rose",
        "Who is Rose?",
        "Who is the Sheriff?",
        "What does Bob do?",
        "What is my role?",
        "What does Barrel do against Slab?",
        "What does a Bazooka do?",
        "say: what does Barrel do?",
        "mod: Sorry. What does Barrel do?",
        "mod:\nWhat does Barrel do?",
        "> What does Barrel do?",
    ],
)
def test_orders_notes_and_other_questions_are_left_alone(text):
    game = anns_turn()
    assert look_ups(game, game.player("Ann"), text) == ([], text)


def test_a_legal_order_beats_a_look_up():
    game = dealt()
    ann = game.player("Ann")
    own, other = ann.offered[0].name, game.player("Bob").offered[0].name
    assert look_ups(game, ann, own).words == []
    assert look_ups(game, ann, f"What does {own} do?").words == [own]
    assert look_ups(game, ann, other).words == [other]


def test_one_message_asks_about_only_so_many():
    game = anns_turn()
    text = "\n".join(f"card {kind.name}" for kind in KINDS)
    assert len(look_ups(game, game.player("Bob"), text).words) == MOST_TOPICS


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (
            "bang",
            [each.name for each in (*KINDS, *CHARACTERS, *MODIFIERS)] + ["sheriff", "deputies"],
        ),
        ("rival-gangs", ["leader", "thug", "lackey", "press on", "investigation"]),
        ("cash-n-guns", [*BY_PREFERENCE, "bang", "click", "$20k"]),
    ],
)
def test_everything_in_the_box_has_one_answer(name, words):
    reference = Reference(find_ruleset(name), 6, {})
    assert [word for word in words if len(reference.find(word, loosely=False)) != 1] == []


@pytest.mark.parametrize(
    ("name", "word", "options", "says"),
    [
        ("bang", "Beer", {"one_beer_saves": False}, "each Beer gives back 1"),
        ("bang", "Beer", {"dodge_city": True}, "8 in the deck"),
        ("bang", "Whiskey", {"dodge_city": True}, "1 in the deck"),
        ("bang", "rules", {"fistful": True}, "a new event comes into force"),
        ("bang", "Lucky Duke", {"character_choices": 0}, "played without it"),
        ("rival-gangs", "Leader", {"thug_succeeds": True}, "takes a dead Leader's place"),
        ("rival-gangs", "rules", {"seating": "zigzag"}, "facing rows"),
        ("rival-gangs", "investigate", {"investigations": False}, "played without it"),
        ("cash-n-guns", "diamond", {"diamond_bonus": 60000}, "$60,000 more"),
        ("cash-n-guns", "kit", {"first_aid": "all"}, "heals all your wounds"),
    ],
)
def test_an_answer_follows_the_house_rules(name, word, options, says):
    assert says in answer(name, word, **options)
    assert says not in answer(name, word)


def test_an_event_is_looked_up_whether_or_not_it_is_in_the_pile():
    games = [
        deal(
            find_ruleset("bang"),
            NAMES[:3],
            "1",
            {"high_noon": True},
            {"events": [top]},
            by_mail=True,
        )
        for top in ("The Daltons", "Thirst")
    ]
    for game in games:
        asked = look_ups(game, game.players[0], "What do the Daltons do? How does Lasso work?")
        assert asked == (["The Daltons", "Lasso"], "")
    one, other = (Reference.of(game).post("text") for game in games)
    assert one == other
    assert "The Daltons" in one and "Lasso" not in one and "Sheriff cannot" not in one
    assert "played without it" in answer("bang", "Lasso", high_noon=True)


def test_a_variant_drops_what_it_changes():
    assert "Sheriff cannot be jailed" in answer("bang", "Jail")
    assert "Sheriff cannot be jailed" not in answer("rival-gangs", "Jail")
    assert "played without it" in answer("rival-gangs", "Thug", players=4)


def test_a_games_own_investigation_cards_are_described_and_the_top_one_is_not_told():
    cards = [
        {"id": each, "roles": ["lackie"], "when": ["wounded", "unarmed"], "must": "play two"}
        for each in ("cornered", "boxed-in")
    ]
    one, other = (
        Reference.of(dealt("rival-gangs", {"investigation_cards": cards, "investigations": [top]}))
        for top in ("cornered", "boxed-in")
    )
    assert "If you are a Lackie" in one.answer(["cornered"], "text")
    assert one.post("text") == other.post("text")


@pytest.mark.parametrize("number", all_slow_but([0], range(4)))
def test_no_answer_depends_on_a_secret(number):
    twins, ruleset = Twins(number), find_ruleset("rival-gangs")
    games = [
        deal(ruleset, twins.names, seed, twins.options, setup, by_mail=True)
        for seed, setup in zip("12", twins.setups, strict=True)
    ]
    one, other = map(Reference.of, games)
    words = [topic.name for topic in one.topics]
    assert one.answer([*words, "rules"], "html") == other.answer([*words, "rules"], "html")
    for text in (each.name for each in CHARACTERS):
        assert len({str(look_ups(game, game.player("Ann"), text)) for game in games}) == 1


@pytest.mark.parametrize("name", all_slow_but(["cash-n-guns"], game_names()))
def test_no_line_of_an_answer_reads_as_an_order(name):
    game = anns_turn() if name == "bang" else dealt(name)
    reference = Reference.of(game)
    text = reference.answer([*(topic.name for topic in reference.topics), "rules"], "text")
    assert [line for line in text.splitlines() if game.consider(game.players[0], line).orders] == []


def test_by_mail_it_is_answered_at_once_and_needs_no_place_in_the_inbox():
    table = Tappers("cash-n-guns", NAMES[:4], diamond_bonus=60000)
    table.write("Ann", "Hi!\nWhat are diamonds worth?\nThanks,\nAnn")
    (mail,) = table.send()
    assert "$60,000 more" in mail.parts[0]
    assert "still waiting for you" in mail.parts[0]
    table.write("Ann", "bang Bob\nWhat does a clip do?")
    answer, receipt = (each.parts[0] for each in table.send())
    assert "turns a CLICK" in answer
    assert "still waiting" not in answer
    assert 'Recorded, no need to send again: "aim Bob bang"' in receipt
    assert table.game.inbox() == {}
    table.write("Bob", "rules\nMy cat has eaten my notes.")
    assert [each.player for each in table.game.inbox().values()] == ["Bob"]


def test_answers_stop_where_a_mail_loop_would_begin():
    table = Tappers("cash-n-guns", NAMES[:4])
    for _ in range(25):
        table.write("Ann", "card clip")
    assert len(table.send()) == 20


def test_a_look_up_tells_nobody_else_anything():
    tables = [Tappers("bang", NAMES[:4], character_choices=1) for _ in range(2)]
    tables[0].write("Bob", "What does Barrel do?")
    assert [mail.readers[0].name for mail in tables[0].send()] == ["Bob"]
    for table in tables:
        table.game.resolve(defaults=True)
    one, other = ([mail.parts for mail in table.send()] for table in tables)
    assert one == other != []


def test_by_hand_record_gives_the_answer_to_paste(folder):
    new_heist()
    result = run("record", "Ann", "What does the Godfather do?")
    assert "About [b]Godfather[/b]" in result.out
    assert "PRIVATE, for Ann" in result.err
    pasted = run("record", stdin="Bob: bang Ann. How does first aid work?\nCy: rules")
    assert "Bob: aim Ann bang" in pasted.out
    assert "About [b]First aid kit[/b]" in pasted.out
    assert "The rules of Heist" in pasted.out
    assert "for the thread" in run("record", "Di", "what's a clip?", "--thread").err
    game = Game.load("heist.toml")
    assert (game.inbox(), game.missing()) == ({}, ["Ann", "Cy", "Di"])


def test_the_command_needs_no_game_file(folder):
    assert "Slab the Killer (4 life)" in run("rules", "bang", "slab").out
    assert "$5 more" in run("rules", "Cash n Guns", "diamonds", "-o", "diamond_bonus=5").out
    assert "The rules of BANG!" in run("rules", "bang").out
    assert "Did you mean Dynamite?" in run("rules", "bang", "dynamo", code=1).err
    assert "bang, cash-n-guns or rival-gangs" in run("rules", "Barrel", code=1).err


def test_the_command_and_the_reference_post_follow_a_game_file(folder):
    Path("saloon.toml").write_text(dealt(dodge_city=True).dumps(), encoding="utf-8")
    assert "About BANG! (brown card, 29 in the deck)" in run("rules", "bang").out
    assert run("rules", "saloon", "wells", "fargo").out == run("rules", "Wells Fargo").out
    post = run("post", "--rules").out
    assert all(f"[b]{each.name}[/b]" in post for each in (*KINDS, *CHARACTERS))
    assert "Deputy (" not in run("post", "--rules", "-d", "text").out
    assert "Part 2 of" in run("post", "--rules", "-d", "discord").err
    assert Game.load("saloon.toml").number == 0
