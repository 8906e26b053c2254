import compileall
import os
from importlib.util import find_spec

import pytest


def pytest_sessionstart(session):
    """Compile as pip does, or with PYTHONDONTWRITEBYTECODE each new process would be slow."""
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(find_spec("modassist").submodule_search_locations[0], quiet=2)


@pytest.fixture(autouse=True, scope="session")
def _private_home(tmp_path_factory):
    """No test reads or writes the settings, cache or keyring of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
            patch.setenv(name, str(home / name.lower()))
        for name in ("APPDATA", "LOCAL_APPDATA"):  # platformdirs' way to move Windows' folders
            patch.setenv(f"WIN_PD_OVERRIDE_{name}", str(home / name.lower()))
        patch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
        for name in [name for name in os.environ if name.startswith("MODASSIST_")]:
            patch.delenv(name)
        yield


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def plain_mail(monkeypatch):
    """Mails get no picture and an empty HTML part. Those take most of the time to write one."""
    from modassist.exchange import public_parts
    from modassist.render.renderer import Renderer

    render = Renderer.render

    def render_unless_html(self, template, context, dialect, *more):
        return "" if dialect == "html" else render(self, template, context, dialect, *more)

    monkeypatch.setattr(public_parts, "picture_of", lambda game, number: None)
    monkeypatch.setattr(Renderer, "render", render_unless_html)
