"""Most of the time to write a message goes on its picture and HTML, which few tests look at.

A test gets the real ones if it uses `whole_messages`, or is marked `slow` or `external`.
"""

import pytest

from modassist.channels import PngPicture
from modassist.exchange import mail_texts
from modassist.exchange.public_parts import PublicParts
from modassist.render.renderer import Renderer

__all__ = ["empty_html", "remembered_texts", "stand_in_picture", "whole_messages"]

_STAND_IN = PngPicture(b"\x89PNG\r\n\x1a\n", "The table")
_rendered = {}


@pytest.fixture
def whole_messages():
    pass


def _wants_whole_messages(request):
    marks = {mark.name for mark in request.node.iter_markers()}
    return "whole_messages" in request.fixturenames or marks & {"slow", "external"}


@pytest.fixture(autouse=True)
def stand_in_picture(request, monkeypatch):
    if not _wants_whole_messages(request):
        monkeypatch.setattr(PublicParts, "_picture", lambda self, number: _STAND_IN)


@pytest.fixture(autouse=True)
def remembered_texts(request, monkeypatch):
    """Most tests open the same game, so a shipped template is run once for each input."""
    render = Renderer.render

    def render_once(self, *arguments):
        if self._own and self._own.is_dir():
            return render(self, *arguments)
        if (key := repr((self._folders, arguments))) not in _rendered:
            _rendered[key] = render(self, *arguments)
        return _rendered[key]

    if not _wants_whole_messages(request):
        monkeypatch.setattr(Renderer, "render", render_once)


@pytest.fixture(autouse=True)
def empty_html(request, monkeypatch):
    body = mail_texts._body

    def text_only(game, message, context, dialect, public):
        return "" if dialect == "html" else body(game, message, context, dialect, public)

    if not _wants_whole_messages(request):
        monkeypatch.setattr(mail_texts, "_body", text_only)
