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
    from modassist.desk.corrections import write_public, write_public_file
    from modassist.desk.handouts import handouts, write_handouts
    from modassist.desk.revealing import reveal
    from modassist.game import Game

    path = game_path(file)
    with Game.editing(path) as game:
        posted = game.number
        revealed = reveal(game)
        last_step = handouts(game) if game.number > posted else None
    if not in_menu.get():  # there it is handed out next
        show(revealed.post)
        say()
    if last_step:
        files = write_handouts(game, last_step)
        say(f"The last moves had no post yet. Post this first: {listed(files[None])}")
    say(f"The closing post: {listed(write_public(game, 'closing-post', revealed.post))}")
    copy = write_public_file(game, f"{path.stem}-revealed.toml", revealed.copy)
    say(f"The copy to publish with it: {copy}")
    if revealed.matches:
        say(f"Anyone can check it: {command_line('verify', copy, '--hash HASH')}")
    else:
        say("The seed, options, setup or players were changed in play, so `verify` will fail.")
    say(next_step(game))
