"""`modassist undo`."""

from typing import TYPE_CHECKING, Annotated

import typer

from modassist.cli.arguments import File, game_path
from modassist.cli.console import command_line, in_menu, next_step, on_a_terminal, say, show
from modassist.errors import ModassistError, listed

if TYPE_CHECKING:
    from modassist.game import Game
    from modassist.game.deliveries import Seen
    from modassist.store.entries import Entry

_UNSEEN = "That step showed cards from the deck, and the same ones would come up again."
_REVEALED = (
    "This game had been revealed. If you published the closing post or the copy, everybody has the"
    " seed and every secret, and no reshuffle helps. To let the end stand:"
)


def command(
    file: File = None,
    reshuffle: Annotated[
        bool | None,
        typer.Option(
            "--reshuffle/--no-reshuffle",
            help="Reshuffle the unseen cards afterwards, so that nobody knows what comes next.",
            show_default=False,
        ),
    ] = None,
    why: Annotated[
        str,
        typer.Option(
            metavar="TEXT", help="What was wrong. Everybody reads it.", show_default=False
        ),
    ] = "",
) -> None:
    """Take back the last resolve or ruling, and restore [orders] as it was.

    It says who has seen what, and prints a correction, which `send` hands out. Orders sent since
    are kept as comments in the file. `modassist redo` brings the step back.

    \b
    Examples:
      modassist undo heist.toml
      modassist undo heist.toml --reshuffle --why "I overlooked an order."
    """
    from modassist.cli.publishing import publish
    from modassist.engine.notation import is_story
    from modassist.exchange.corrections import announcement_text, for_the_thread
    from modassist.exchange.handouts import write_correction
    from modassist.game import Game
    from modassist.game.corrections import UNDONE
    from modassist.game.deliveries import Deliveries
    from modassist.game.undoing import RESHUFFLE, can_reshuffle, showed_unseen_cards

    path = game_path(file)
    # Ask before taking the lock, so that `watch` does not have to wait for the answer.
    if reshuffle is None and on_a_terminal() and showed_unseen_cards(Game.load(path)):
        reshuffle = typer.confirm(f"{_UNSEEN} Reshuffle?", err=True)
    with Game.editing(path) as game:
        if reshuffle and not can_reshuffle(game):
            raise ModassistError(f"{game.ruleset.title} has nothing to reshuffle.")
        number = len(game.history)
        deck_is_known = reshuffle is None and number == game.number and showed_unseen_cards(game)
        was_revealed = game.log.is_revealed()
        seen = Deliveries(game).seen(number) if 0 < number == game.number else None
        who_saw = _who_saw(game, seen) if seen else ""
        label = game.narrator.label(number)
        entry = game.undo(why)
        correction = for_the_thread(game, UNDONE) if seen and seen.thread else None
        remarks = list(game.remarks)
        if reshuffle:
            game.rule(RESHUFFLE)
    took_back = f"Took back post {label}. {who_saw}" if seen else ""
    if not correction:
        show(took_back or "Took back what no post had told of yet.")
    else:
        say(took_back)
        files = write_correction(game, text := announcement_text(game, correction))
        if not in_menu.get():  # the menu puts it on the clipboard next
            say()
            show(text)
            say(f"\nThe correction: {listed(files)}")
    if was_revealed:
        say(f"{_REVEALED} {command_line('redo', path)}")
    for story in filter(is_story, entry.moves):
        say(f"This went with it: {story}")
    if remarks:
        say("Orders that are no longer in force are kept as comments under [orders].")
    if deck_is_known:
        say(f"{_UNSEEN} If a player saw them: {command_line('rule', path, RESHUFFLE)}")
    if reshuffle:
        say()
        publish(game, game.number)
    if seen and (untold := _untold_by_mail(game, entry)):
        say(
            f"No mail about this goes to {listed(untold)}, whose move is open again."
            " If you want a new order, ask for it."
        )
    if not reshuffle:
        say(next_step(game))


def _untold_by_mail(game: "Game", undone: "Entry") -> list[str]:
    """Corrections go only to those who had the post, and a digest may not have gone out yet."""
    from modassist.engine.notation import is_by_moderator
    from modassist.exchange.outbox import owed
    from modassist.store.log import MAIL

    by_mail = game.reached_by(MAIL)
    if not by_mail or all(map(is_by_moderator, undone.moves)):
        return []
    told = {reader for message in owed(game, MAIL) for reader in message.readers}
    asked = game.replay.checkpoints[-1].asked
    return [each.name for each in by_mail if each.seat in asked and each not in told]


def _who_saw(game: "Game", seen: "Seen") -> str:
    by_hand, by_mail = (
        listed(game.players[seat].name for seat in sorted(seats))
        for seats in (seen.in_private, seen.whole)
    )
    if not seen.ticked_off:
        messages = f", with private messages for {by_hand}" if by_hand else ""
        return (
            f"Nothing of it is ticked off as sent, but it had been written out{messages}."
            " If you handed none of it out, you need no correction."
        )
    sentences = ["Everybody can have seen it in the thread."] if seen.thread else []
    sentences += [f"Private messages went to {by_hand}."] if by_hand else []
    sentences += [f"It was mailed to {by_mail}."] if by_mail else []
    return " ".join(sentences) or "None of it was ticked off as sent, so no correction is owed."
