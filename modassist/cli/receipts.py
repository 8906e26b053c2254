"""Shows the moderator how a message was read, line by line."""

from collections.abc import Iterator

from modassist.exchange.pasting import Pasted
from modassist.orders.receipt import Receipt

_EXCERPT = 70


def receipt_lines(name: str, receipt: Receipt) -> Iterator[str]:
    if receipt.problem:
        yield f"{name}: NOT RECORDED. {receipt.problem}"
    elif not receipt.orders:
        yield f"{name}: no order"
    else:
        replaced = f"  (replaces: {'; '.join(receipt.replaced)})" if receipt.replaced else ""
        yield f"{name}: {'; '.join(receipt.orders)}{replaced}"
    if len(receipt.lines) > 1 or not (receipt.orders or receipt.problem):
        yield from _accounts(receipt)
    elif not receipt.problem and (remarks := receipt.lines[0].remarks):
        yield f"    passed over: {_excerpt(', '.join(remarks))}"


def pasted_lines(pasted: Pasted) -> Iterator[str]:
    message, name, receipt = pasted
    if receipt is None:
        verdict, why = (
            "UNCLEAR" if pasted.unclear else "Passed over",
            message.problem or message.automatic,
        )
        for down, line in enumerate(message.text.split("\n")):
            if line.strip():
                yield f"{verdict}, line {message.line + down}: {_excerpt(line)} ({why})"
    elif receipt.problem and not pasted.unclear:
        yield f"{name}: no order"
        yield from _accounts(receipt)
    else:
        yield from receipt_lines(name, receipt)


def _accounts(receipt: Receipt) -> Iterator[str]:
    for line in receipt.lines:
        if line.problem:
            verdict = "unclear" if line.problem is receipt.problem else f"unclear: {line.problem}"
        elif line.orders:
            verdict = f"read as {'; '.join(order.text for order in line.orders)}"
            verdict += f" (passed over: {_excerpt(', '.join(line.remarks))})" * bool(line.remarks)
        else:
            verdict = f"passed over: {line.passed_over}"
        yield f"    {_excerpt(line.text)} -> {verdict}"


def _excerpt(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:_EXCERPT]}{"..." * (len(text) > _EXCERPT)}"'
