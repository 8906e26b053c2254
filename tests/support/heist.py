"""A small game of Cash 'n Guns, as a moderator would type it."""

HEIST = """\
game = "cash-n-guns"
seed = "a seed for the tests"
dialect = "text"

[setup]
godfather = "Ann"
loot = ["20k", "10k", "5k", "painting", "painting", "diamond-10k", "clip", "first-aid"]

[[players]]
name = "Ann"
aliases = ["Annie"]

[[players]]
name = "Bob"

[[players]]
name = "Cy"

[[players]]
name = "Di"
"""

AIMS = {"Ann": "aim Bob bang", "Bob": "aim Cy click", "Cy": "aim Di click", "Di": "aim Ann click"}


def record_all(game, orders):
    for name, order in orders.items():
        game.record(name, order)
    return game
