"""What can go wrong with mail, in words that say what to do."""

import socket
import ssl

from modassist.channels import OneMessageError
from modassist.errors import DeliveryError
from modassist.store.mail_settings import Server


class MailError(DeliveryError):
    """Trouble with a mail server or a mail account."""


class OneMailError(MailError, OneMessageError):
    pass


def connection_fault(server: Server, error: BaseException) -> MailError:
    """Explain a connection that failed. The server is not quoted: it might echo a password."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return MailError(
            f"The certificate of {server} cannot be trusted: {error.verify_message.rstrip('.')}. "
            "Check the server's name and this computer's clock. If the server has its own "
            "certificate authority, name that file as ca_file in [mail]."
        )
    if isinstance(error, ssl.SSLError) and not isinstance(
        error, ssl.SSLEOFError | ssl.SSLZeroReturnError | ssl.SSLSyscallError
    ):
        wrong_port = getattr(error, "reason", "") in (
            "WRONG_VERSION_NUMBER",
            "RECORD_LAYER_FAILURE",
        )
        return MailError(
            f"{server} did not set up encryption. {_other_scheme(server)}", retry=not wrong_port
        )
    if isinstance(error, socket.gaierror):
        message = f"Cannot find {server.host}. Check its spelling and your internet connection."
    elif isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
        message = (
            f"{server} did not answer in time. Check your internet connection. "
            f"{_other_scheme(server)}"
        )
    elif isinstance(error, ConnectionRefusedError):
        message = f"{server} refused the connection. Check its name and port, or try again later."
    else:
        message = f"The connection to {server} failed. Check your internet connection and retry."
    return MailError(message, retry=True)


def no_starttls(server: Server) -> MailError:
    return MailError(
        f"{server} offers no encryption (STARTTLS), so the password was not sent. "
        f"Try {server.scheme}s://{server.host} instead."
    )


def _other_scheme(server: Server) -> str:
    if server.implicit_tls:
        return f"If this port uses STARTTLS, write {server.scheme[:-1]}:// in [mail]."
    return f"If this port uses TLS from the start, write {server.scheme}s:// in [mail]."
