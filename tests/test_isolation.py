"""Running the tests leaves the user's own things as they were."""

import sys

import pyperclip
import pytest
from platformdirs import user_cache_path
from support import terminal

from modassist.channels.mail.passwords import settings_path

pytestmark = pytest.mark.windows


def test_the_settings_and_the_cache_are_in_a_temporary_folder(tmp_path_factory):
    for path in (settings_path(), user_cache_path("modassist")):
        assert path.is_relative_to(tmp_path_factory.getbasetemp())


@pytest.mark.skipif(sys.platform != "win32", reason="only on Windows is the real clipboard used")
def test_the_text_on_the_clipboard_is_put_back(monkeypatch, tmp_path):
    with terminal.borrowed_clipboard():
        pyperclip.copy("Zoë's shopping list")
        monkeypatch.setattr(terminal, "_CLIPBOARD_LOCK", tmp_path / "inner.lock")
        with terminal.borrowed_clipboard():
            assert pyperclip.paste() == ""
            pyperclip.copy("a test's order")
        assert pyperclip.paste() == "Zoë's shopping list"
