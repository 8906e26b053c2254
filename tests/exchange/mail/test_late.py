"""A late reply to an earlier question is not applied to the present one."""

from datetime import UTC, datetime, timedelta

from support.heist import AIMS
from support.mail_games import NAMES

EARLIER = datetime.now(UTC) - timedelta(hours=1)


def test_a_reply_to_the_last_round_is_held_but_a_standing_order_is_not(heist):
    opening = {name: heist.mails(name)[0] for name in NAMES}
    heist.play(
        {name: f"{aim}; hide" for name, aim in AIMS.items()} | {"Ann": "aim Bob bang; pass; hide"}
    )
    heist.reply("Ann", "aim Cy bang", to=opening["Ann"])
    heist.reply("Bob", "aim Cy bang", to=opening["Bob"], In_Reply_To=None, References=None)
    heist.reply("Cy", "always hide", to=opening["Cy"])
    heist.reply("Di", "aim Cy bang")
    heist.run("fetch")
    assert heist.held == [("Ann", "late"), ("Bob", "late")]
    assert [heist.orders(name) for name in NAMES] == [[], [], ["always hide"], ["aim Cy bang"]]
    assert "earlier question" in heist.last("Ann")
    heist.reply("Ann", "aim Cy bang")
    heist.run("fetch")
    heist.run("mail accept", "2")
    assert heist.game.missing() == ["Cy"]


def test_any_mail_of_the_round_will_do_for_a_later_step(heist):
    opening = heist.mails("Bob")[0]
    heist.play(AIMS | {"Ann": "aim Bob click; pass"})
    heist.reply("Bob", "stand", to=opening)
    heist.reply("Cy", "hide", to=heist.mails("Cy")[0], arrived=EARLIER)
    heist.run("fetch")
    assert (heist.orders("Bob"), heist.orders("Cy")) == (["stand"], ["hide"])


def test_a_second_thought_about_one_pick_does_not_become_the_next(heist):
    heist.reach_the_loot()
    question = heist.mails("Ann")[-1]
    heist.reply("Ann", "take 20k")
    heist.run("fetch")
    receipt = heist.mails("Ann")[-1]
    heist.play({"Bob": "take 10k", "Cy": "take 5k", "Di": "take clip"})
    heist.reply("Ann", "take painting instead", to=question)
    heist.reply("Ann", "take godfather instead", to=receipt, arrived=EARLIER)
    heist.run("fetch")
    assert (heist.orders("Ann"), heist.held) == ([], [("Ann", "late")] * 2)
    heist.reply("Ann", "take painting", to=receipt)
    heist.run("fetch")
    assert heist.orders("Ann") == ["take painting"]


def test_a_reply_to_a_post_that_was_undone_is_held(heist):
    heist.play(AIMS)
    undone = heist.mails("Ann")[-1]
    heist.run("undo")
    heist.play({"Bob": "aim Di click"})
    assert heist.mails("Ann")[-1]["Message-ID"] != undone["Message-ID"]
    heist.reply("Ann", "redirect Bob", to=undone)
    heist.run("fetch")
    assert (heist.orders("Ann"), heist.held) == ([], [("Ann", "late")])


def test_held_mail_from_an_earlier_round_is_not_accepted_unseen(heist):
    heist.write("Ann", "aim Cy bang", "Friday heist")
    heist.run("fetch")
    heist.play(
        {name: f"{aim}; hide" for name, aim in AIMS.items()} | {"Ann": "aim Bob bang; pass; hide"}
    )
    assert "moved on" in heist.run("mail accept", "1", code=1).err
