"""Mail that the moderator has saved as .eml files."""

from pathlib import Path

from modassist.errors import UnreadableError
from modassist.game import Game
from modassist.mail.incoming import Incoming, read_mail
from modassist.mail.intake import Arrival, Intake, is_handled, take_in
from modassist.mail.limits import MAIL_BYTES
from modassist.mail.sorting import Origin, Proof, Sorter
from modassist.store.log import LogEntry


def read_saved(path: Path) -> Incoming:
    try:
        with path.open("rb") as stream:
            return read_mail(stream.read(MAIL_BYTES + 1))
    except OSError as error:
        raise UnreadableError(f"It cannot be read: {error.strerror}.") from None


def take_saved(game: Game, mail: Incoming, name: str | None = None) -> list[LogEntry]:
    """As if it were fetched. By giving the player's `name`, the moderator vouches for it."""
    if is_handled(game, mail):
        return []
    sorter, start = Sorter(game), len(game.file.log)
    if mail.bounce and take_in(game, [Arrival(mail)]):
        return game.file.log[start:]
    origin = sorter.origin(mail)
    if name is not None:
        player = game.player(name)
        origin = Origin(player, Proof.PROVEN, origin.mark if origin else None)
    elif origin is None:
        raise UnreadableError(
            f"The mail from {mail.sender or 'no address'} is from no player's email, or is for "
            "another game. If it is a player's, put their name before the file."
        )
    elif origin.proof in (Proof.PERSONAL, Proof.UNTAGGED):
        # Before the game's first mail nobody has a tag, and this is no more than a paste.
        origin = origin._replace(proof=Proof.UNTAGGED if sorter.has_mailed else Proof.PROVEN)
    Intake(game, origin.player, Arrival(mail)).take(origin)
    return game.file.log[start:]
