"""`modassist reveal`."""

from modassist.cli.arguments import File, game_path
from modassist.cli.console import command_line, in_menu, next_step, say, show
from modassist.errors import listed


def command(file: File = None) -> None:
    """Once the game is over, print a closing post with every secret.

    It also writes a copy of the game file that is safe to publish: no addresses, mail, players'
    messages or comments. Anyone can check that copy with `modassist verify`.

    \b
    Example:
      modassist reveal heist.toml
    """
    from modassist.audit.revealing import reveal
    from modassist.exchange.handouts import handouts, write_handouts, write_revealed
    from modassist.game import Game

    path = game_path(file)
    with Game.editing(path) as game:
        posted = game.number
        revealed = reveal(game)
    post, copy = write_revealed(game, revealed.post, revealed.copy)
    if not in_menu.get():  # the menu puts it on the clipboard next
        show(revealed.post)
        say()
    if game.number > posted:
        files = write_handouts(game, game.number, handouts(game))
        say(f"The last moves had no post yet. Post this first: {listed(files[None])}")
    say(f"The closing post: {listed(post)}")
    say(f"The copy to publish with it: {copy or 'not written; run this again'}")
    if revealed.matches:
        say(f"Anyone can check it: {command_line('verify', copy, '--fingerprint FINGERPRINT')}")
    else:
        say("The seed, options, setup or players were changed in play, so `verify` will fail.")
    say(next_step(game))
