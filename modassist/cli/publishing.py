"""What every command does once it has made a new post."""

from collections.abc import Sequence

from modassist.cli.console import command_line, in_menu, next_step, say, show
from modassist.engine.notation import is_by_moderator
from modassist.exchange.handouts import Handout, handouts, write_handouts
from modassist.exchange.next_job import next_job
from modassist.game import Game


def silent_step(game: Game, number: int) -> str:
    secret = "ruling" if all(map(is_by_moderator, game.history[number - 1].moves)) else "choice"
    label = game.narrator.label(number)
    return f"Step {label} is not for the thread: it would give away a secret {secret}."


def say_dropped_orders(game: Game) -> None:
    for player, order, reason in game.history[-1].dropped:
        say(f'Dropped {player}\'s order "{order}": {reason}')


def publish(
    game: Game, number: int, texts: Sequence[Handout] | None = None, next_hint: str = ""
) -> None:
    """Print the post, write the files, and say who has a private message. Save the game first.

    `next_hint` takes the place of the usual advice on what to do next.
    """
    texts = texts or handouts(game, number)
    files = write_handouts(game, number, texts)  # first, since printing can end in a closed pipe
    if game.narrator.is_silent(number):
        say(silent_step(game, number))
        for name, paths in files.items():
            say(f"  Only for {name}: {', '.join(map(str, paths))}")
        say(next_step(game))
        return
    if in_menu.get():  # the markup goes on the clipboard next, so show the post as it reads
        from modassist.cli.keys import tell

        tell(game.post(number, "text"))
        return
    show(texts[0].text)
    say()
    post = files.pop(None)
    split = f", in {len(post)} parts to fit the forum" if len(post) > 1 else ""
    say(f"Post {game.narrator.label(number)}{split}: {', '.join(map(str, post))}")
    say("New private messages:" if files else "Nobody has a new private message.")
    for name, paths in files.items():
        say(f"  {name}: {', '.join(map(str, paths))}")
    if not next_hint and next_job(game).command != "send":
        say(f"Hand them out: {command_line('send', game.path)}")
    say(next_hint or next_step(game))
