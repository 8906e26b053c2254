"""HTTP with one forum, and no other host."""

import math
import time
from collections import deque
from importlib import metadata
from typing import Any

import httpx

from modassist.channels import OneMessageError
from modassist.errors import DeliveryError
from modassist.outcome import listener

VERSION = metadata.version("modassist")
_AGENT = f"modassist/{VERSION} (referees a game for this member)"
LONGEST_WAIT = 300
"""A forum that asks for more seconds than this is left alone, and tried again later."""
_SECONDS = 60
_REDIRECTS = _TRIES = 5
_WORTH_TELLING = 3


def clock() -> float:
    return time.monotonic()


def pause(seconds: float) -> None:
    time.sleep(max(seconds, 0))


class Web:
    def __init__(self, root: str) -> None:
        self._root = httpx.URL(root)
        self.host = self._root.host
        # Plain http is only for loopback. It has no certificate, and must not go through a proxy.
        is_secure = self._root.scheme == "https"
        self.client = httpx.Client(
            headers={"User-Agent": _AGENT}, timeout=_SECONDS, verify=is_secure, trust_env=is_secure
        )
        self.per_minute = math.inf
        self._recent: deque[float] = deque()
        self._closed_until: dict[str, float] = {}
        """When each HTTP method may be used again. A limit on writing need not stop us reading."""

    def wait(self, seconds: float) -> None:
        if seconds >= _WORTH_TELLING:
            listener().progress(f"Waiting {math.ceil(seconds)} s for {self.host}'s flood limit.")
        pause(seconds)

    def get(self, address: str, **options: Any) -> httpx.Response:
        for _ in range(_REDIRECTS):
            answer = self.request("GET", address, **options)
            if not answer.has_redirect_location:
                return answer
            address, options = str(answer.url.join(answer.headers["Location"])), {}
        raise DeliveryError(f"{self.host} redirects in a circle. Check the thread's address.")

    def url_on_this_site(self, address: str) -> httpx.URL:
        url = self._root.join(address)
        if (url.scheme, url.netloc) != (self._root.scheme, self._root.netloc):
            raise DeliveryError(
                f"{self.host} sends us on to {url.scheme}://{url.netloc.decode()}, and your sign-in"
                " goes to no other site. If the forum has moved, run `modassist forum setup` with"
                " the thread's new address."
            )
        return url

    def request(self, method: str, address: str, **options: Any) -> httpx.Response:
        """It follows no redirect, and is repeated only if the forum says that it came too soon."""
        url = self.url_on_this_site(address)
        for _ in range(_TRIES):
            left = self._closed_until.get(method, 0) - clock()
            if left > LONGEST_WAIT:
                break
            self.wait(max(left, self._until_there_is_room()))
            answer = self._request_once(method, url, options)
            if answer.status_code != 429:
                return answer
            self._closed_until[method] = clock() + _seconds(answer, "Retry-After", 60)
        minutes = math.ceil((self._closed_until[method] - clock()) / 60)
        error = DeliveryError if method == "GET" else OneMessageError
        raise error(f"{self.host} has had enough requests for {minutes} min.", retry=True)

    def _until_there_is_room(self) -> float:
        while self._recent and self._recent[0] <= clock() - 60:
            self._recent.popleft()
        return self._recent[0] + 60 - clock() if len(self._recent) >= self.per_minute else 0

    def _request_once(self, method: str, url: httpx.URL, options: dict[str, Any]) -> httpx.Response:
        self._recent.append(clock())
        try:
            answer = self.client.request(method, url, **options)
        except httpx.HTTPError as error:
            cause = "" if isinstance(error, httpx.LocalProtocolError) else f": {error}"
            raise DeliveryError(
                f"The connection to {self.host} failed ({type(error).__name__}{cause}).", retry=True
            ) from None
        if "cf-mitigated" in answer.headers:
            raise self.bot_filter_error()
        if answer.is_server_error:
            raise DeliveryError(f"{self.host} answers HTTP {answer.status_code}.", retry=True)
        if answer.headers.get("X-RateLimit-Remaining") == "0":
            self._closed_until[method] = clock() + _seconds(answer, "X-RateLimit-Reset-After", 1)
        return answer

    def bot_filter_error(self) -> DeliveryError:
        return DeliveryError(
            f"{self.host} answers with a page that is not the forum's, as a bot filter does."
            " modassist does not work round one. Ask the forum's staff to let it in."
        )

    def json(self, answer: httpx.Response) -> Any:
        if answer.has_redirect_location:
            self.url_on_this_site(answer.headers["Location"])
        try:
            return answer.json()
        except ValueError:
            raise self.bot_filter_error() from None


def _seconds(answer: httpx.Response, header: str, otherwise: float) -> float:
    value = answer.headers.get(header, "")
    return float(value) if value.replace(".", "", 1).isdecimal() else otherwise
