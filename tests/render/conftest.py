import pytest

from modassist.render.renderer import Renderer


@pytest.fixture
def render(tmp_path):
    """Renders a template from its source."""

    def render(source, dialect="text", **context):
        folder = tmp_path / "game"
        folder.mkdir(exist_ok=True)
        content = source if isinstance(source, bytes) else source.encode()
        (folder / "post.j2").write_bytes(content)
        return Renderer([folder], tmp_path / "own").render("post.j2", context, dialect)

    return render
