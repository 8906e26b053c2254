"""How many replies are split correctly, by modassist and by two libraries.

    pip install quotequail mail-parser-reply
    python benchmarks/replies.py replies.json [--failures]

The file is a list of {"id", "text", "html", "keep", "drop"}. A reply is split correctly if every
`keep` line survives and no `drop` line does. The libraries get the same text as modassist, with
HTML already converted, and `>` lines are dropped from what they return.
"""

import argparse
import json
from pathlib import Path

import quotequail
from mailparser_reply import EmailReplyParser
from mailparser_reply.constants import MAIL_LANGUAGES

from modassist.channels.mail.html_text import html_to_text
from modassist.channels.mail.replies import split_reply


def unquoted(text: str) -> str:
    return "\n".join(line for line in text.splitlines() if not line.lstrip().startswith(">"))


def by_modassist(text: str) -> str:
    return split_reply(text).typed


def by_quotequail(text: str) -> str:
    parts = quotequail.unwrap(text) or {"text_top": text}
    return unquoted(f"{parts.get('text_top', '')}\n{parts.get('text_bottom', '')}")


def by_mail_parser_reply(text: str) -> str:
    replies = EmailReplyParser(languages=list(MAIL_LANGUAGES)).read(text).replies
    return unquoted(replies[0].content) if replies else ""


def faults(case: dict, typed: str) -> list[str]:
    def survives(line: str) -> bool:
        return " ".join(line.split()) in " ".join(typed.split())

    lost = [f"lost {line!r}" for line in case["keep"] if not survives(line)]
    return lost + [f"kept {line!r}" for line in case["drop"] if survives(line)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the splitting of email replies.")
    parser.add_argument("replies", type=Path)
    parser.add_argument("--failures", action="store_true", help="list modassist's failures")
    arguments = parser.parse_args()
    cases = json.loads(arguments.replies.read_text(encoding="utf-8"))
    texts = [case["text"] or html_to_text(case["html"]) for case in cases]
    for name, split in (
        ("modassist", by_modassist),
        ("quotequail", by_quotequail),
        ("mail-parser-reply", by_mail_parser_reply),
    ):
        found = [faults(case, split(text)) for case, text in zip(cases, texts, strict=True)]
        right = found.count([])
        print(f"{name:18} {right} of {len(cases)}  {right / len(cases):.1%}")
        for case, wrong in zip(cases, found, strict=True):
            if wrong and arguments.failures and split is by_modassist:
                print(f"  {case['id']}: {'; '.join(wrong[:3])}")


if __name__ == "__main__":
    main()
