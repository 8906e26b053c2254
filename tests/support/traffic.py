"""Weighs the mail of a game between bots, as it would go to the server."""

from itertools import islice
from typing import NamedTuple

from modassist.channels.mail.compose import compose
from modassist.exchange.delivery import simulate_delivery
from modassist.rules import find_ruleset
from modassist.simulate.bots import bot_names
from modassist.simulate.traffic import MAILBOX, deal, each_step, posts_of
from modassist.store.log import MAIL


class Weight(NamedTuple):
    copies: int
    """Posts times players."""
    mails: int
    size: int
    largest_picture: int


def dealt(name, players, seed, *, by_mail, **options):
    ruleset = find_ruleset(name)
    return deal(ruleset, bot_names(ruleset, players, players), seed, options, by_mail=by_mail)


def weigh(name, players, seed, *, with_orders, steps=None, **options):
    """The whole game, unless a number of `steps` is given."""
    game = dealt(name, players, seed, by_mail=True, **options)
    sizes, pictures = [], [0]
    for _ in islice(each_step(game, with_orders=with_orders), steps):
        for mail in simulate_delivery(game, MAIL, "text"):
            sizes.append(len(compose(mail, MAILBOX)))
            pictures += [len(mail.picture.png)] if mail.picture else []
    assert game.over or steps
    return Weight(posts_of(game) * players, len(sizes), sum(sizes), max(pictures))
