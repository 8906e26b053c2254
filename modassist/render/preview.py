"""One self-contained page: the post as it will look, and each private message folded."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import NamedTuple

from modassist.render.picture import Picture

_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<header><h1>{title}</h1><p>A preview for the moderator. Do not share this page.</p></header>
<main>
{post}
<aside><h2>Private messages</h2>
{messages}
{picture}
</aside>
</main>
<p id="status" role="status"></p>
<script>{script}</script>
</body>
</html>
"""

_POST = """\
<section class="piece" id="post">
<div class="bar"><span class="badge">Public</span><h2>The post</h2>{buttons}</div>
<article>{html}</article>
{sources}
</section>"""

_NO_POST = """\
<section class="piece" id="post"><article><p>This step has no post for the thread, since one would
give away a secret.</p></article></section>"""

# As an image, in which a browser runs no script and loads nothing.
_PICTURE = """\
<section class="piece" id="picture">
<div class="bar"><span class="badge">Public</span><h2>The picture</h2>{buttons}</div>
<article><img alt="{alt}" src="data:image/svg+xml;base64,{svg}">
<p class="aside"><code>modassist picture</code> writes it as a PNG, to attach to the post.</p>
</article>
{sources}
</section>"""

_MESSAGE = """\
<details class="piece private" name="message">
<summary class="bar"><h3><bdi>{recipient}</bdi></h3>{buttons}</summary>
<article>{html}</article>
{sources}
</details>"""

# A browser drops the first line break in a textarea, so the text's own is kept.
_SOURCE = """\
<details class="source"><summary>{label}</summary>
<textarea readonly rows="{rows}" aria-label="{label}">
{text}</textarea></details>"""


class Shown(NamedTuple):
    html: str
    """From the `html` dialect."""
    parts: Sequence[str]
    """The text to paste, split to fit the forum."""


def preview_page(
    title: str, post: Shown | None, messages: Mapping[str, Shown], picture: Picture | None = None
) -> str:
    script, style = (
        Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".js", ".css")
    )
    digest = b64encode(sha256(script.encode()).digest()).decode()
    folded = [
        _MESSAGE.format(recipient=escape(name), **_fields(message, f"the message for {name}"))
        for name, message in messages.items()
    ]
    return _PAGE.format(
        policy="default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src 'unsafe-inline'; script-src 'sha256-{digest}'",
        title=escape(title),
        style=style,
        script=script,
        post=_POST.format(**_fields(post, "the public post")) if post else _NO_POST,
        picture=_picture(picture) if picture else "",
        messages="\n".join(folded) or "<p>Nobody has a new private message.</p>",
    )


def _fields(shown: Shown, what: str) -> dict[str, str]:
    """Each part has a button, and they are in the same order."""
    count, buttons, sources = len(shown.parts), [], []
    for at, text in enumerate(shown.parts, 1):
        part = f"part {at} of {count}"
        split = count > 1
        buttons.append(
            _button(f"Copy {at}/{count}", f"{what}, {part}") if split else _button("Copy", what)
        )
        label = f"Text to paste, {part}" if split else "Text to paste"
        sources.append(_SOURCE.format(label=label, rows=12, text=escape(text)))
    return {
        "html": shown.html,
        "buttons": f'<span class="buttons">{"".join(buttons)}</span>',
        "sources": "\n".join(sources),
    }


def _button(text: str, what: str) -> str:
    label = escape(what)
    return f'<button type="button" data-what="{label}" aria-label="Copy {label}">{text}</button>'


def _picture(picture: Picture) -> str:
    return _PICTURE.format(
        buttons=_button("Copy alt text", "the picture's alt text"),
        alt=escape(picture.alt),
        svg=b64encode(picture.svg.encode()).decode(),
        sources=_SOURCE.format(label="Alt text", rows=6, text=escape(picture.alt)),
    )
