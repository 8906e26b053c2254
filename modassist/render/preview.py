"""One self-contained page: the post as it will look, and each private message folded."""

import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape, unescape
from pathlib import Path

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
<section class="piece" id="post">
<div class="bar"><span class="badge">Public</span><h2>The post</h2>{button}</div>
{post}
</section>
<aside><h2>Private messages</h2>
{messages}
</aside>
</main>
<p id="status" role="status"></p>
<script>{script}</script>
</body>
</html>
"""

_MESSAGE = """\
<details class="piece private" name="message">
<summary class="bar"><h3><bdi>{recipient}</bdi></h3>{button}</summary>
{body}
</details>"""

# A browser drops the first line break in a textarea, so the text's own is kept.
_BODY = """\
<article>{html}</article>
<details class="source"><summary>Text to paste</summary>
<textarea readonly rows="12" aria-label="Text to paste">
{text}</textarea></details>"""


def preview_page(
    title: str,
    post_html: str,
    post_text: str,
    messages: Sequence[tuple[str, str, str]],
    picture_svg: str | None = None,
) -> str:
    """`messages` are (recipient, html, text). Each html comes from the `html` dialect."""
    script, style = (
        Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".js", ".css")
    )
    digest = b64encode(sha256(script.encode()).digest()).decode()
    folded = [
        _MESSAGE.format(
            recipient=escape(recipient),
            button=_button(f"the message for {recipient}"),
            body=_BODY.format(html=html, text=escape(text)),
        )
        for recipient, html, text in messages
    ]
    return _PAGE.format(
        policy="default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src 'unsafe-inline'; script-src 'sha256-{digest}'",
        title=escape(title),
        style=style,
        script=script,
        button=_button("the public post"),
        post=_BODY.format(html=post_html + _picture(picture_svg), text=escape(post_text)),
        messages="\n".join(folded) or "<p>Nobody has a new private message.</p>",
    )


def _button(what: str) -> str:
    label = escape(what)
    return f'<button type="button" data-what="{label}" aria-label="Copy {label}">Copy</button>'


def _picture(svg: str | None) -> str:
    """As an image, in which a browser runs no script and loads nothing."""
    if not svg:
        return ""
    described = re.search(r"<desc[^>]*>([^<]*)", svg)
    alt = escape(unescape(described[1])) if described else "The table"
    return f'<img alt="{alt}" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
