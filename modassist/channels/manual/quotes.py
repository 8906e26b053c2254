"""Finds the quotes in a message that was copied off a screen, where only their start shows."""

import re
from collections.abc import Callable, Collection, Sequence

from modassist.channels.manual import pages
from modassist.orders.scanner import QUOTE_HEADING

_KEY_WORDS = 6
"""Lines are compared by their first words only. The rest, such as a deadline, may change."""


def line_key(line: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", line.casefold())[:_KEY_WORDS])


def mark_quotes(
    lines: Sequence[str],
    is_mail: bool,
    written_by: Callable[[str], Collection[tuple[str, ...]]],
    is_other_player: Callable[[str], bool],
) -> tuple[list[str], bool]:
    """The lines with ">" before the quoted ones, and whether the end of a quote is in doubt.

    `written_by` gives the keys of the lines that an author is known to have written.
    """
    marked, is_in_doubt, at = list(lines), False, 0
    while at < len(lines):
        if not (_author(lines[at]) or pages.begins_older_mail(lines[at])):
            at += 1
            continue
        below = [each for each in range(at + 1, len(lines)) if lines[each]]
        if not below or lines[below[0]].startswith(">"):
            end = at + 1
        elif pages.END_OF_QUOTE in lines[at:]:
            end = lines.index(pages.END_OF_QUOTE, at) + 1
        elif is_mail and any(lines[:at]):
            end = len(lines)
        else:
            end, is_sure = _guess_the_end(lines, [at, *below], written_by, is_other_player)
            is_in_doubt |= not is_sure
        marked[at:end] = (
            f"> {line}" if line[:1] not in ("", ">") else line for line in lines[at:end]
        )
        at = end
    return marked, is_in_doubt


def _author(line: str) -> str:
    found = line[:1] != ">" and QUOTE_HEADING.fullmatch(line)
    return (found["author"] or found["source"]) if found else ""


def _guess_the_end(
    lines: Sequence[str],
    places: Sequence[int],
    written_by: Callable[[str], Collection[tuple[str, ...]]],
    is_other_player: Callable[[str], bool],
) -> tuple[int, bool]:
    """Where a quote ends, and whether that is sure.

    The quote has at least one line for each of its headings, and every line that its authors are
    known to have written.
    """
    depth = next((n for n, at in enumerate(places) if not _author(lines[at])), len(places))
    authors, words = [_author(lines[at]) for at in places[:depth]], places[max(depth, 1) :]
    known = {key for author in authors for key in written_by(author)}
    is_known = [line_key(lines[at]) in known for at in words]
    long = (n for n, at in enumerate(words) if len(line_key(lines[at])) == _KEY_WORDS)
    count = max([min(depth, len(words)), *(n + 1 for n in long if is_known[n])])
    is_ours = not any(map(is_other_player, authors))
    if is_ours and any(is_known[count : count + 1]):  # our sample line, or the player's copy of it
        return words[count - 1] + 1, False
    while any(is_known[count : count + 1]):
        count += 1
    rest = words[count:]
    end = rest[0] if rest else len(lines)
    # If the quoted text is unknown, the guess is trusted only for a quote of the moderator that
    # leaves a single line.
    return end, not rest or any(is_known[count - 1 : count]) or (is_ours and len(rest) == 1)
