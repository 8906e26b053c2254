"""`modassist demo`."""

from typing import Annotated

import typer

from modassist import limits
from modassist.cli.arguments import Dialect, Options, complete_games
from modassist.cli.console import say, show

_USUAL_PLAYERS = 5


def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="The game to show.", autocompletion=complete_games),
    ] = None,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same game.")] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=limits.PLAYERS, help="How many bots.")
    ] = None,
    dialect: Dialect = None,
    option: Options = None,
) -> None:
    """Watch bots play one game, post by post. No file is written.

    \b
    Examples:
      modassist demo
      modassist demo GAME --players 6 --dialect phpbb
    """
    import secrets

    from modassist.game.creation import new_game, options_from_words
    from modassist.rules import find_ruleset, game_names
    from modassist.simulate.bots import bot_names
    from modassist.simulate.demo import play_demo
    from modassist.store.seats import Seat

    rulesets = map(find_ruleset, game_names() if game is None else [game])
    # With no GAME, take the one that is quickest to play.
    ruleset = min(rulesets, key=lambda each: (min(each.player_counts), len(each.steps)))
    names = bot_names(ruleset, players, _USUAL_PLAYERS)
    seed = secrets.token_hex(4) if seed is None else seed
    played = new_game(
        ruleset,
        [Seat(name) for name in names],
        title="Demo",
        seed=seed,
        dialect=dialect or "text",
        options=options_from_words(ruleset, option or ()),
    )
    _section("Post 0, for the thread", played.post())
    _section(f"A sample private message, for {names[0]} only", played.pm(names[0]))
    for team in played.teams[:1]:
        _section(f"A sample message to a team, for {team.name} only", played.pm(team.name))
    posts = 0
    for sent in play_demo(played):
        if played.number == 1:
            orders = "\n".join(f"{name}: {text}" for name, text in sent)
            _section("What the players sent to the moderator for the first step", orders)
        if not played.narrator.is_silent(played.number):
            posts += 1
            _section(f"Post {posts}, for the thread", played.post())
    ending = "was the whole game" if played.over else "game is unfinished"
    say(f"That {ending}: {posts} posts after the opening one, with --seed {seed}.")
    say("No file was written. Next, start your own game, and then open the menu:")
    say(f"  modassist new {ruleset.name}\n  modassist")


def _section(title: str, text: str) -> None:
    show(f"===== {title} =====\n\n{text}")
    print(flush=True)
