"""Pages copied off real forums, which are not kept in this project."""

import os
from pathlib import Path

import pytest
from support.cases import position

from modassist.exchange.pasting import message_from, messages_in, record_pasted

PAGES = Path(
    os.environ.get("COPIED_PAGES", Path(__file__).parents[4] / "shared/forums/copied-pages")
)
pytestmark = [
    pytest.mark.external,
    pytest.mark.skipif(not PAGES.is_dir(), reason="COPIED_PAGES names no folder"),
]
NAMES = ["Ann", "Bob", "Cy", "Di", "Zoë"]
WANTED = {
    "pm1plain": {"Ann": ["aim Bob bang"]},
    "pm2changed": {"Ann": ["aim Cy click"]},
    "pm3quote": {"Bob": ["aim Di click", "hide if 2 guns"]},
    "pm4forward": {},
    "fwd": {},
    "thread": {"Ann": ["take 20k"], "Bob": ["take clip"], "Di": ["take 10k"]},
}


def heist(at_the_split):
    loot = "20k, 10k, 10k, painting, clip, 5k, 5k, diamond-1k"
    game = position("cash-n-guns", names=NAMES, godfather="Zoë", loot=loot)
    if at_the_split:
        for name, target in zip(NAMES, [*NAMES[1:], NAMES[0]], strict=True):
            game.record(name, f"click {target}; stand")
        game.record("Zoë", "pass")
        game.resolve()
    return game


def on_file(game):
    return {each.name: orders for each in game.players if (orders := game.orders_of(each))}


@pytest.mark.parametrize("page", sorted(PAGES.glob("*.txt")), ids=lambda path: path.stem)
def test_a_page_gives_each_sender_their_own_orders(page):
    forum, name, *_ = page.stem.split("-")
    game, text = heist(name == "thread"), page.read_text("utf-8")
    if name == "stray":
        game.receive("Cy", message_from(game, game.player("Cy"), text).text)
        assert on_file(game) == {}
        return
    results = record_pasted(game, messages_in(game, text, thread=name == "thread"))
    wanted = WANTED[name]
    if forum == "smf" and "raw" not in page.stem and name in ("pm3quote", "pm4forward"):
        wanted = WANTED["pm2changed"] | WANTED["pm3quote"]  # its inbox shows the older ones too
    assert on_file(game) == wanted
    assert not [each for each in results if each.unclear]
    if "raw" not in page.stem:
        assert not any(each.receipt.sure for each in results if each.receipt)
        assert sum(each.message.automatic == "part of the page" for each in results) == 1
