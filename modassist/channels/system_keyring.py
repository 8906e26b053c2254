"""This computer's keyring, which holds the passwords of mail and forum accounts."""

from collections.abc import Iterator
from contextlib import contextmanager

from modassist.errors import DeliveryError

_SERVICE = "modassist"


def stored_secret(account: str, advice: str = "") -> str:
    """Empty if there is none. `advice` ends the error if the keyring cannot be used."""
    import keyring

    with _explaining_errors(advice):
        return keyring.get_password(_SERVICE, account) or ""


def store_secret(account: str, secret: str, advice: str) -> None:
    import keyring

    with _explaining_errors(advice):
        keyring.set_password(_SERVICE, account, secret)
        if keyring.get_password(_SERVICE, account) != secret:  # the null backend forgets it
            raise keyring.errors.NoKeyringError


@contextmanager
def _explaining_errors(advice: str) -> Iterator[None]:
    from keyring.errors import NoKeyringError

    try:
        yield
    except NoKeyringError:
        raise DeliveryError(f"This computer has no keyring for passwords. {advice}") from None
    except Exception as error:  # each backend raises its own platform's errors
        raise DeliveryError(
            f"The keyring cannot be used ({type(error).__name__}), and may be locked. {advice}"
        ) from None
