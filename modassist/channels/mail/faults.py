"""Errors for a connection to a mail server, in words that say what to do."""

import socket
import ssl

from modassist.errors import DeliveryError
from modassist.store.mail_settings import Server


def connection_fault(server: Server, error: BaseException) -> DeliveryError:
    """Explain a connection that failed. The server is not quoted: it might echo a password."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return DeliveryError(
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
        return DeliveryError(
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
    return DeliveryError(message, retry=True)


def no_starttls(server: Server) -> DeliveryError:
    return DeliveryError(
        f"{server} offers no encryption (STARTTLS), so the password was not sent. "
        f"Try {server.scheme}s://{server.host} instead."
    )


def _other_scheme(server: Server) -> str:
    if server.implicit_tls:
        return f"If this port uses STARTTLS, write {server.scheme[:-1]}:// in [mail]."
    return f"If this port uses TLS from the start, write {server.scheme}s:// in [mail]."
