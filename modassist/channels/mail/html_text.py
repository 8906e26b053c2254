"""An HTML mail as text, with quotes marked by `>` and struck words by `~~`."""

import re

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from modassist.channels import OneMessageError
from modassist.channels.mail.limits import HTML_DEPTH, HTML_TAGS

_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(style|script|title)\b.*?(?:</\1\s*>|\Z)|<[!?][^<>]*>", re.I | re.DOTALL
)
_TAG = re.compile(r"<(/?)([a-z][\w:-]*+)([^<>]*+)>|<", re.I)
_ROLES = {
    "blockquote": re.compile(
        r"yahoo_quoted|protonmail_quote|zmail_extra|OLK_SRC_BODY_SECTION"
        r"|border-left:[^;\"']{0,30}solid",
        re.I,
    ),
    "history": re.compile(r"divRplyFwdMsg|mail-editor-reference-message-container", re.I),
    "gmail": re.compile(r"\bgmail_quote\b"),
    "s": re.compile(r"line-through", re.I),
}
_BLOCK = re.compile(r"p|div|h[1-6]|[uod]l|li|d[dt]|table|tr|section|article|center|address")
_KEPT = ["blockquote", "br", "hr", "s", "del", "div", "pre"]


def html_to_text(html: str) -> str:
    html, tags = _TAG.subn(_simple_tag, _UNSEEN.sub("", html))
    if tags > HTML_TAGS:
        raise OneMessageError(f"it has over {HTML_TAGS:,} HTML tags")
    soup = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    _check_depth(soup)
    _mark_up(soup)
    text = MarkdownConverter(
        convert=_KEPT, escape_asterisks=False, escape_underscores=False, wrap=True, wrap_width=None
    ).convert_soup(soup)
    return _tidy(text)


def _simple_tag(found: re.Match[str]) -> str:
    """A tag with only its role. Broken tags and comments cost html.parser quadratic time."""
    if not found[2]:
        return "&lt;"
    name = found[2].lower()
    if name in ("br", "hr") or found[3].endswith("/"):
        return f"<{name}/>"
    if found[1]:
        return f"</{name}>"
    role = next((role for role, sign in _ROLES.items() if sign.search(found[3])), None)
    return f'<{name} role="{role}">' if role else f"<{name}>"


def _check_depth(soup: BeautifulSoup) -> None:
    level: list[Tag] = [soup]
    for _ in range(HTML_DEPTH):
        level = [child for tag in level for child in tag.children if isinstance(child, Tag)]
    if level:
        raise OneMessageError(f"its HTML is nested over {HTML_DEPTH} deep")


def _mark_up(soup: BeautifulSoup) -> None:
    for tag in soup.find_all(True):
        role = tag.get("role")
        if role == "history":
            tag.insert(0, soup.new_tag("div", string="-----Original Message-----"))
        elif role == "gmail" and not tag.find("blockquote"):
            role = "blockquote"  # with one inside, the player may have answered around it
        if role == "blockquote":
            tag.name = "blockquote"
        elif role == "s" or tag.name == "strike":
            tag.name = "s"
        elif _BLOCK.fullmatch(tag.name):
            tag.name = "div"
        elif tag.name in ("td", "th"):
            tag.append(" ")


def _tidy(text: str) -> str:
    """One line for each block, so that `Card:` and `Target:` lines stay adjacent."""
    lines = (line for line in text.split("\n") if line and not line.startswith("```"))
    return "\n".join(line.replace("\xa0", " ").rstrip() for line in lines).strip("\n")
