"""An account on a forum: its password, and the one session that all its games share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from modassist.channels.forums.account_state import AccountState
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.site import NOT_SIGNED_IN, SignInError, Site
from modassist.channels.system_keyring import store_secret, stored_secret
from modassist.errors import DeliveryError

PASSWORD_VARIABLE = "MODASSIST_FORUM_PASSWORD"
_CLASSES = {
    "phpbb": "PhpBB",
    "mybb": "MyBB",
    "smf": "Smf",
    "discord": "Discord",
    "discourse": "Discourse",
}


def site_class(kind: str) -> type[Site]:
    found: type[Site] = getattr(import_module(f"modassist.channels.forums.{kind}"), _CLASSES[kind])
    return found


def account_name(thread: Thread, user: str) -> str:
    """The password is stored under this name, so a game file that names another site finds none."""
    return f"{thread.kind} {user.casefold()} {thread.root}"


class ForumAccount:
    def __init__(self, thread: Thread, user: str, secret: str = "") -> None:
        """`secret` is for trying one out before it is stored."""
        self._thread, self._user, self._given = thread, user, secret
        self.kind = site_class(thread.kind)
        self._site: Site | None = None
        self._secret = ""
        self._refusals: dict[str, str] = {}
        """What the forum said to each refused password, in case the state cannot be saved."""
        self.looked_at: dict[str, float] = {}
        """When each game last fetched, by its tag."""

    @property
    def state(self) -> AccountState:
        return AccountState(account_name(self._thread, self._user))

    @contextmanager
    def signed_in(self) -> Iterator[Site]:
        """A password that was refused is not tried again, since forums lock the account."""
        site = self._site or self._new_site()
        try:
            if site.me is NOT_SIGNED_IN:
                site.me = site.sign_in()
            yield site
        except SignInError as error:
            self.close()
            self.state.note_refusal(self._secret, str(error))
            if not self.state.refusal_of(self._secret):
                self._refusals[self._secret] = str(error)
            raise self._refused(str(error)) from None
        except (KeyError, IndexError, TypeError, AttributeError, ValueError) as error:
            raise DeliveryError(
                f"{site.web.host} answers in a way that modassist does not know"
                f" ({type(error).__name__}: {error}). Check `kind` in [forum]."
            ) from None

    def _new_site(self) -> Site:
        secret = (
            self._given
            or os.environ.get(PASSWORD_VARIABLE, "").rstrip("\r\n")
            or self._stored_secret()
        )
        is_for_a_header = self.kind.secret_name != Site.secret_name
        if not secret.isprintable() or (is_for_a_header and not secret.isascii()):
            raise DeliveryError(f"The {self.kind.secret_name} is not one line of plain text.")
        self._secret = secret.strip() if is_for_a_header else secret
        if said := self._refusals.get(self._secret) or self.state.refusal_of(self._secret):
            raise self._refused(said)
        self._site = self.kind(self._thread, self._user, self._secret)
        return self._site

    def _refused(self, said: str) -> DeliveryError:
        return DeliveryError(
            f"{said} modassist tries a {self.kind.secret_name} only once. See that you can sign in"
            " with your browser; then `modassist forum check` tries it again, and `modassist forum"
            " setup` takes a new one."
        )

    def _in_keyring(self) -> str:
        with suppress(DeliveryError):
            return stored_secret(account_name(self._thread, self._user))
        return ""

    def has_good_secret(self) -> bool:
        """Whether the keyring has one that the forum has not refused."""
        return bool(secret := self._in_keyring()) and not self.state.refusal_of(secret)

    def _stored_secret(self) -> str:
        if not (secret := self._in_keyring()):
            raise DeliveryError(
                f"The keyring has no {self.kind.secret_name} for {self._user} at"
                f" {self._thread.root}. If you trust that address, run `modassist forum setup` or"
                f" set {PASSWORD_VARIABLE}."
            )
        return secret

    def rename(self, user: str) -> None:
        """Set the user's name, which a token or a key reveals only once it has been tried."""
        assert self._site is not None
        self._user = self._site.user = user

    def keep_secret(self) -> None:
        advice = f"Set {PASSWORD_VARIABLE} and run this again. Nothing was saved."
        store_secret(account_name(self._thread, self._user), self._secret, advice)

    def close(self) -> None:
        if self._site:
            self._site.web.client.close()
        self._site = None
