from collections import Counter

import pytest
from support.cases import position, run_script

from modassist.rules.cash_n_guns import loot

AIMS = "Ann: aim Bob click\nBob: aim Cy click\nCy: aim Di click\nDi: aim Ann click\n"


def defaults(game):
    game.resolve(defaults=True)
    return list(game.file.history[-1].moves)


def test_a_late_player_aims_clockwise_with_a_card_that_nobody_can_predict():
    first_moves = Counter(
        defaults(position("cash-n-guns", name=str(seed), Bob={"wounds": 3}))[0]
        for seed in range(160)
    )
    assert set(first_moves) == {"Ann: aim Cy bang", "Ann: aim Cy click"}
    assert 40 < first_moves["Ann: aim Cy bang"] < 80  # three cards in eight


def test_a_late_player_passes_and_hides_one_question_at_a_time():
    game = position("cash-n-guns")
    defaults(game)
    assert defaults(game) == ["Ann: pass"]
    assert defaults(game) == ["Ann: hide", "Bob: hide", "Cy: hide", "Di: hide"]


@pytest.mark.parametrize(("old", "new"), [("Cy", "Di"), ("Di", "Cy"), ("Ann", "Cy")])
def test_a_late_gun_turns_to_the_next_legal_target_clockwise(old, new):
    game = position("cash-n-guns")
    run_script(game, AIMS.replace("Bob: aim Cy", f"Bob: aim {old}") + "Ann: redirect Bob")
    assert defaults(game)[-1] == f"Bob: aim {new}"


@pytest.mark.parametrize(
    ("offer", "held", "expected"),
    [
        ("painting 5k", "", "5k"),
        ("painting 5k", "painting", "painting"),
        ("painting 20k", "painting painting", "20k"),
        ("painting 20k", "painting painting painting", "painting"),
        ("diamond-10k 10k", "", "10k"),
        ("diamond-10k 5k", "", "diamond-10k"),
        ("godfather clip first-aid", "", "first-aid"),
        ("godfather clip", "", "clip"),
        ("godfather diamond-1k", "", "diamond-1k"),
    ],
)
def test_best(offer, held, expected):
    assert loot.best(offer.split(), held.split()) == expected


def test_what_the_loot_is_worth():
    thousands = [loot.worth(["painting"] * count) / 1000 for count in range(11)]
    assert thousands == [0, 4, 12, 30, 60, 100, 150, 200, 300, 400, 500]
    assert loot.worth(list(Counter(loot.COUNTS).elements())) == 955_000
    assert sum(loot.COUNTS.values()) == 64
