"""What the shipped templates say."""

import re
from pathlib import Path

import pytest
from support.scenes import NAMES, RENDERER, context, entries, whole_game
from support.slow import slow

from modassist.render.functions import FUNCTIONS
from modassist.render.renderer import Renderer
from modassist.rules.cash_n_guns import RULESET

BOX = {
    "diamond_bonus": 60000,
    "first_aid": "all",
    "show_wasted_cards": False,
    "unclaimed_loot": "carry",
}
AIMS = ["Ann: aim Bob bang", "Bob: aim Di click", "Cy: aim Ann click", "Di: aim Cy bang"]
CHOICES = ["Ann: pass", "Ann: stand", "Bob: stand", "Cy: hide", "Di: stand"]
KIT = {"wounds": 1, "loot": ["first-aid"]}


def start(options=None, **setup):
    return RULESET.start(NAMES, "seed", options, {"godfather": "Ann", **setup})


def after(match, moves, me=None, **changes):
    """The post, or a player's message, that tells of these moves."""
    since = len(match.table.events)
    for move in moves:
        match.replay(move)
    values = context(match, since, me, **changes)
    return RENDERER.render("pm.j2" if me else "post.j2", values, "text")


def test_the_opening_post_has_the_rules_in_force():
    forum, box = (next(whole_game("text", options=options)) for options in (None, BOX))
    for words in ("hide if 2 guns", "prefer painting", "0123456789abcdef", "Round 1 of 8"):
        assert words in forum
    for words in ("$60,000 more", "heals all", "hider stays secret", "joins the next round"):
        assert words in box
        assert words not in forum


def test_a_shoot_out():
    match = start(loot=["20k", "5k", "5k", "painting", "painting", "diamond-5k", "clip", "10k"])
    after(match, AIMS)
    post = after(match, CHOICES, defaulted=["Cy"])
    assert post.startswith("Round 1 of 8: the Godfather speaks\n\nCy missed the deadline")
    assert "- Ann fired BANG at Bob and did not miss.\n- Bob's gun went CLICK at Di.\n" in post
    assert "- Di fired BANG at Cy, who had ducked.\n\nBob is wounded (1 of 3)" in post
    assert "$20,000 · $10,000 · $5,000 ×2 · painting ×2 · diamond $5,000 · clip · the Godf" in post
    assert 'Ann, it is your pick. Send "take CARD" by Tuesday 5 January, 19:00 UTC.' in post


def test_a_wasted_card_can_stay_secret():
    assert "Di had nobody to shoot: Cy had ducked." in after(start(BOX), AIMS + CHOICES)


def test_a_player_who_has_left_is_not_said_to_duck():
    stands = [f"{name}: stand" for name in ("Ann", "Bob", "Di")]
    post = after(start(), [*AIMS, "Ann: pass", "*: drop Cy", *stands])
    assert "Nobody flinched." in post
    assert "Di fired BANG at Cy, who had left the game." in post


def test_a_post_does_not_show_who_has_answered():
    assert after(start(), AIMS[:2]) == after(start(), [])


def test_the_final_scores_explain_a_tie():
    players = {"Bob": {"loot": ["20k"], "wounds": 1}, "Di": {"loot": ["20k"]}}
    aims = [move.replace("click", "bang") for move in AIMS]
    hiding = [f"{name}: hide" for name in NAMES]
    post = after(start(round=8, players=players), [*aims, "Ann: pass", *hiding])
    assert "Bob walks out with $20,000 and the title of CASH N' GUN SLINGER!\nIt was a tie" in post
    assert re.search(r"Worth\nBob \(winner\) .*\nDi ", post)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("Bob: heal", "first aid\n\nBob used a first aid kit, and is as good as new."),
        ('*: wounds "Bob" 3', "Ruling: Bob now has 3 wounds, and is dead."),
        ("*: move first-aid from Bob to table", "a first aid kit goes from Bob to the table."),
        ("*: godfather Di", "Di is now the Godfather."),
        ("*: reshuffle", "have been reshuffled"),
        ("*: drop Cy", "Cy has left the game"),
        ("*: autopilot Cy", "Cy is on autopilot"),
        ("*: extend 48 hours", "extended by 2 days"),
        ("*: story Sirens, far off.", "\nSirens, far off.\n"),
        ("*: replace Cy with Eve", "Eve takes over from Cy"),
        ("*: rename Cy to Cyd", "Cy is now written Cyd"),
        ("*: end won by Ann, Di", "Ann and Di share the title"),
        ("*: end", "nobody wins"),
    ],
)
def test_a_post_of_one_heal_or_ruling(move, words):
    assert words in after(start(players={"Bob": KIT}), [move])


def test_a_secret_ruling_reaches_only_its_player():
    ruling = ['*: bangs "Bob" 1']
    assert "Ruling" not in after(start(), ruling)
    assert "corrected your hand.\nIn your hand: 1 BANG and 7 CLICK." in after(
        start(), ruling, "Bob"
    )


def test_a_substitute_can_catch_up():
    match = start()
    after(match, [*AIMS, "Ann: pass"])
    message = after(match, ["*: replace Di with Eve"], "Eve")
    for words in ("seat of Di", "Round 1 of 8", "holds a BANG", "1 gun, from Bob", '"stand"'):
        assert words in message


def test_a_message_offers_only_legal_moves_and_lists_what_is_on_file():
    message = after(
        start(players={"Bob": {"bang": 0}, "Cy": {"wounds": 3}}),
        [],
        "Bob",
        orders=["stand"],
        standing=["always prefer best"],
        notices=[{"order": "aim Cy click", "reason": "Cy is dead."}],
    )
    assert message.startswith("Friday heist (Cash 'n Guns): for Bob\n")
    assert re.findall(r'"aim \w+ \w+"', message)[1:] == ['"aim Ann click"', '"aim Di click"']
    for words in ('"aim Cy click" was dropped. Cy is dead.', '"stand"', '"always prefer best"'):
        assert words in message


@pytest.mark.parametrize("dead", [("Cy", "Di"), slow(())])
def test_no_line_of_a_message_is_taken_for_an_order(dead):
    match = start(players={"Ann": KIT, **{name: {"wounds": 3} for name in dead}})
    reader = RULESET.reader(match.table, {})
    on_file = {
        "orders": ["stand", "prefer 20k, painting, 5k"],
        "standing": ["always hide if 2 guns"],
        "notices": [{"order": "take 5k", "reason": "There is no 5k on the table."}],
    }
    for since in entries(match, seed=1):
        for player in match.waiting[:2]:
            message = RENDERER.render(
                "pm.j2", context(match, since, player.name, **on_file), "text"
            )
            for text in message.splitlines():
                lines = reader.read(player, text, [])
                assert all(line.problem or not line.orders for line in lines), text


@pytest.mark.parametrize("seed", range(4))
def test_whole_games_leave_no_gaps_in_the_text(seed):
    names = [f"P{number}" for number in range((3, 5, 8, 20)[seed])]
    for text in whole_game("text", names, seed, BOX if seed % 2 else None, most_steps=9):
        assert not re.search(r"None|[{}\[\]]|\n\n\n| [.,]\s|(?m:^ )", text), text


def test_a_small_game_needs_only_its_event_sentences(tmp_path):
    (tmp_path / "event.j2").write_text(
        '{% if event.kind == "fired" %}\n{{ event.player }} shoots.\n{% endif %}\n'
    )
    texts = list(whole_game("text", most_steps=9, renderer=Renderer([tmp_path])))
    assert "Diamond bonus: 0" in texts[0]
    assert 'copy "aim Bob bang" or' in texts[1]
    assert re.search(r"Player +Alive +Wounds", texts[2])
    assert any("Ann shoots.\n" in text for text in texts)
    assert "The game is over" in texts[-1]


def test_without_any_templates_the_facts_are_listed():
    assert "Round began: round 1; godfather" in next(whole_game("text", renderer=Renderer([])))


def test_the_manual_lists_every_function_variable_and_event():
    root = Path(__file__).parents[2]
    manual = (root / "docs/templates.md").read_text(encoding="utf-8")
    rules = [*root.glob("modassist/engine/*.py"), *root.glob("modassist/rules/cash_n_guns/*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in rules)
    values = context(start(), me="Ann")
    words = [*FUNCTIONS, *values, *values["table"], *values["table"]["players"]["Ann"]]
    words += re.findall(r'\.tell\(\s*"(\w+)"', source)
    assert [word for word in words if not re.search(rf"`{word}\b", manual)] == []
