"""Asks a Discourse forum for an API key, which the member approves in their browser."""

import json
import secrets
from base64 import b64decode
from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import urlencode

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from modassist.channels.forums import web
from modassist.errors import DeliveryError

_PAYLOAD_LENGTH = 344


def ask_for_key(root: str, visit: Callable[[str, str], None], read_line: Callable[[], str]) -> str:
    """`visit` is given a page, and what to do there."""
    pair = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    public = pair.public_key().public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    fields = {
        "application_name": "modassist",
        "client_id": secrets.token_hex(16),
        "scopes": "read,write",
        "nonce": secrets.token_hex(8),
        "public_key": public.decode(),
        "padding": "oaep",
    }
    site = web.Web(root)
    with closing(site.client):
        if site.request("HEAD", "user-api-key/new").headers.get("Auth-Api-Device-Code") == "true":
            payload = _by_device_code(site, fields, visit)
        else:
            page = f"{root}user-api-key/new?{urlencode(fields)}"
            visit(page, "Authorize modassist there, and paste here the text that you are shown.")
            payload = ""
            while len(payload) < _PAYLOAD_LENGTH and (line := "".join(read_line().split())):
                payload += line
    # Older forums ignore the padding that is asked for.
    oaep = padding.OAEP(padding.MGF1(hashes.SHA1()), hashes.SHA1(), None)
    for scheme in (oaep, padding.PKCS1v15()):
        with suppress(ValueError, TypeError, KeyError):
            answer = json.loads(pair.decrypt(b64decode(payload), scheme))
            if answer["nonce"] == fields["nonce"]:
                return str(answer["key"])
    raise DeliveryError("That is not the whole text that the forum gave this time. Try again.")


def _by_device_code(
    site: web.Web, fields: dict[str, str], visit: Callable[[str, str], None]
) -> str:
    answer = site.request("POST", "user-api-key/device.json", json=fields)
    if not answer.is_success:
        raise DeliveryError(f"{site.host} gives its members no API key that can post.")
    device = site.json(answer)
    page = site.url_on_this_site(device["verification_uri_with_request"])
    visit(str(page), f"Enter the code {device['user_code']} there, and authorize modassist.")
    end, status = web.clock() + device["expires_in"], "authorization_pending"
    while status == "authorization_pending" and web.clock() < end:
        web.pause(max(device["interval"], 1))
        code = {"device_code": device["device_code"]}
        state = site.json(site.request("POST", "user-api-key/device/poll.json", json=code))
        if (status := state.get("status")) == "authorized":
            return str(state["payload"])
    raise DeliveryError("The key was refused, or was not authorized in time. Try again.")
