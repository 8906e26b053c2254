"""A forum's HTML page, and its forms as a browser would send them."""

import copy
import re
import warnings
from typing import NamedTuple

import httpx
from bs4 import BeautifulSoup, Tag, XMLParsedAsHTMLWarning

from modassist.text import one_line

_CAPTCHA = (
    '[name=confirm_code], [name=qa_answer], [name=imagestring], [name*="_vv["], [data-sitekey],'
    " .g-recaptcha, .h-captcha, .cf-turnstile"
)
_NOT_SENT = ("submit", "button", "reset", "image", "file")
_MARKUP = {
    "b": 'b, strong, .mycode_b, [style*="bold"]',
    "s": 's, del, strike, [style*="line-through"]',
}


class Form(NamedTuple):
    action: str
    fields: dict[str, str]
    has_captcha: bool
    takes_files: bool


class Page:
    def __init__(self, answer: httpx.Response) -> None:
        self.answer = answer
        with warnings.catch_warnings(action="ignore", category=XMLParsedAsHTMLWarning):
            self.soup = BeautifulSoup(answer.text, "html.parser")

    @property
    def is_redirect(self) -> bool:
        """Whether it sends the browser on, as a forum does when it has accepted a form."""
        return self.answer.is_redirect or self.has('meta[http-equiv="refresh" i]')

    def has(self, selector: str) -> bool:
        return self.soup.select_one(selector) is not None

    def link(self, selector: str) -> str:
        found = self.soup.select_one(selector)
        return str(self.answer.url.join(str(found["href"]))) if found else ""

    def words(self, selector: str) -> str:
        """The text of the first visible element that matches the selector."""
        shown = (each for each in self.soup.select(selector) if not _is_hidden(each))
        return next(filter(None, (one_line(each.get_text(" "), 300) for each in shown)), "")

    def form_with(self, selector: str) -> Form | None:
        form = self.soup.select_one(f"form:has({selector})")
        if form is None:
            return None
        fields = {
            str(each["name"]): value
            for each in form.select("input[name], textarea[name], select[name]")
            if (value := _value(each)) is not None
        }
        return Form(
            str(self.answer.url.join(str(form.get("action", ""))).copy_with(fragment=None)),
            fields,
            form.select_one(_CAPTCHA) is not None,
            form.select_one("input[type=file]") is not None,
        )


def _is_hidden(tag: Tag) -> bool:
    return "display:none" in str(tag.get("style", "")).replace(" ", "")


def _value(field: Tag) -> str | None:
    kind = str(field.get("type", "")).lower()
    if field.has_attr("disabled") or kind in _NOT_SENT:
        return None
    if field.name == "textarea":
        return field.get_text()
    if field.name == "select":
        option = field.select_one("option[selected]") or field.select_one("option")
        return str(option.get("value", option.get_text())) if option else None
    if kind in ("checkbox", "radio"):
        return str(field.get("value", "on")) if field.has_attr("checked") else None
    return str(field.get("value", ""))


def number_in(tag: Tag | None, attribute: str, before: str) -> str:
    """The digits after the pattern `before` in an attribute; or nothing."""
    found = re.search(rf"(?:{before})(\d+)", str(tag.get(attribute, ""))) if tag else None
    return found[1] if found else ""


def own_words(body: Tag | None) -> str:
    """A post as it is shown, without its quotes, whose headings change as time passes."""
    if body is None:
        return ""
    body = copy.copy(body)
    for quote in body.select("blockquote"):
        quote.replace_with("\n")
    for name, selector in _MARKUP.items():
        for each in body.select(selector):
            each.insert(0, f"[{name}]")
            each.append(f"[/{name}]")
    for line in body.select("hr"):
        line.replace_with("\n[hr]\n")
    for each in body.select("br, li, p, div, tr"):
        each.insert_after("\n")
    return re.sub(r"\s*\n\s*", "\n", body.get_text()).strip()
