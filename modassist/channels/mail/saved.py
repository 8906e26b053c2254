"""Mail that the moderator has saved as .eml files."""

from pathlib import Path

from modassist.channels import Incoming, Proof
from modassist.channels.mail.identity import Identifier, MailGameInfo, Origin, as_incoming
from modassist.channels.mail.limits import MAIL_BYTES
from modassist.channels.mail.parse import read_mail
from modassist.errors import UnreadableError


def read_saved(path: Path, info: MailGameInfo, seat: int | None = None) -> Incoming:
    """Read the file as if it were fetched. If `seat` is given, the moderator vouches for it."""
    try:
        with path.open("rb") as stream:
            mail = read_mail(stream.read(MAIL_BYTES + 1))
    except OSError as error:
        raise UnreadableError(f"It cannot be read: {error.strerror}.") from None
    identifier = Identifier(info)
    if mail.bounce and (report := identifier.incoming(mail)):
        return report
    origin = identifier.origin(mail)
    if seat is not None:
        origin = Origin(seat, Proof.PROVEN, origin.code if origin else None)
    elif origin is None:
        raise UnreadableError(
            f"The mail from {mail.sender or 'no address'} is from no player's email, or is for "
            "another game. If it is a player's, put their name before the file."
        )
    elif origin.proof in (Proof.PERSONAL, Proof.UNTAGGED):
        # Before the game's first mail nobody has a tag, and this is no more than a paste.
        origin = origin._replace(proof=Proof.UNTAGGED if info.has_mailed else Proof.PROVEN)
    return as_incoming(mail, origin)
