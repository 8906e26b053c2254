"""The number and size of messages, with a new game's settings. benchmarks/messages.py has more."""

import pytest
from support.slow import slow
from support.traffic import dealt, weigh

from modassist.game.pictures import picture_of
from modassist.simulate.traffic import count_messages, each_step, posts_of


@pytest.mark.parametrize(("with_orders", "seed"), [(True, "1"), (True, "2"), (False, "3")])
def test_seven_robbers_take_a_paste_for_each_post_and_one_for_each_player(with_orders, seed):
    game = dealt("cash-n-guns", 7, seed, by_mail=False)
    pastes = count_messages(game, with_orders=with_orders)
    assert game.over
    assert posts_of(game) < pastes <= posts_of(game) + 7


@pytest.mark.parametrize(("with_orders", "count"), [(True, 5), slow(False, 1)])
def test_five_cowboys_get_at_most_two_mails_for_five_posts(with_orders, count):
    games = [dealt("bang", 5, f"manual/{number + 1}", by_mail=True) for number in range(count)]
    mails = sum(count_messages(game, with_orders=with_orders) for game in games)
    assert all(game.over for game in games)
    assert mails <= 0.4 * 5 * sum(map(posts_of, games))


@pytest.mark.parametrize("steps", [6, slow(None)])
def test_five_cowboys_get_at_most_30_kb_for_each_post(whole_messages, steps):
    """Bots with standing orders make the fewest posts, and so the most mail for each."""
    weight = weigh("bang", 5, "manual/1", with_orders=True, steps=steps)
    assert weight.size <= 30_000 * weight.copies
    assert 0 < weight.largest_picture <= 60_000


@pytest.mark.parametrize(
    ("name", "options"),
    [
        slow("cash-n-guns", {}),
        slow("bang", {"dodge_city": True}),
        ("rival-gangs", {"dodge_city": True}),
    ],
)
def test_the_picture_of_a_busy_table_of_eight_is_at_most_60_kb(name, options):
    game = dealt(name, 8, "1", by_mail=False, **options)
    for _ in each_step(game, with_orders=True):
        if game.round == 3:
            break
    assert len(picture_of(game).png()) <= 60_000
