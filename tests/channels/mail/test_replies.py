"""Model-written replies, in the shapes that mail programs give them."""

import pytest

from modassist.channels.mail.html_text import html_to_text
from modassist.channels.mail.replies import split_reply

WHO = "Heist <heist@example.org>"
ATTRIBUTIONS = [
    f"On Mon, Jan 4, 2027 at 7:00 PM {WHO} wrote:",
    "On Mon, 4 Jan 2027 at 19:00, Friday heist <\nheist@example.org>\nwrote:",
    "On 04/01/27 19:00, Heist wrote:",
    f"Am 04.01.2027 um 19:00 schrieb {WHO}:",
    f"Le lun. 4 janv. 2027 à 19:00, {WHO} a\nécrit\xa0:",
    f"El lun, 4 ene 2027 a las 19:00, {WHO} escribió:",
    f"Op ma 4 jan 2027 om 19:00 schreef {WHO}:",
    f"пн, 4 янв. 2027 г. в 19:00, {WHO}:",
    f"2027年1月4日(月) 19:00 {WHO}:",
    f"{WHO} 于2027年1月4日周一 19:00写道：",
    f"{WHO} schrieb am Mo., 4. Jan. 2027,\n19:00:",
    f"{WHO} ezt írta (időpont: 2027. jan. 4., H,\n19:00):",
    f"---- On Mon, 04 Jan 2027 19:00:00 +0000 {WHO} wrote ----",
]
HEADER_BLOCKS = [
    f"________________________________\nFrom: {WHO}\nSent: Monday, January 4, 2027\nTo: Ann",
    "-----Original Message-----\nFrom: Heist",
    "*Von:* Heist\n*Gesendet:* Montag\n*An:* Ann\n*Betreff:* Runde 2",
    f"Saatja: {WHO}\nSaadetud: 4. jaanuar 2027 19:00\nAdressaat: Ann",
    "De : Heist\n\nEnvoyé : lundi 4 janvier 2027\n\nObjet : Heist",
]
ORDERS = [
    "aim Bob bang",
    "Card: Bang\nTarget: Bob",
    "Card: Panic\nFrom: Bob\nTo: me\nDate: today",
    "Thanks!\n\nstand",
    "On second thoughts, as Bob wrote:\nduck",
    "--- my orders ---\nprefer 20000, painting\n---\nstand",
    "2 diamonds please",
]


@pytest.mark.parametrize("heading", ATTRIBUTIONS + HEADER_BLOCKS)
def test_top_posting(heading):
    for order in ORDERS:
        for quote in ("> aim Cy click", "aim Cy click"):
            for gap in ("\n", "\n\n"):
                typed, discarded = split_reply(f"{order}{gap}{heading}\n\n{quote}\n")
                assert typed == order
                assert "aim Cy click" in discarded


@pytest.mark.parametrize("heading", [*ATTRIBUTIONS, "Heist wrote:"])
def test_bottom_and_inline_posting(heading):
    reply = f"{heading}\n> Whom?\naim Bob bang\n> And then?\n>> duck\n\nstand\n"
    assert split_reply(reply).typed == "aim Bob bang\n\nstand"


@pytest.mark.parametrize(
    "reply",
    [
        "stand\n\nSent from my iPhone\n\n> On 4 Jan 2027, at 19:00, Heist wrote:\n> duck",
        "Von meinem iPhone gesendet\n\n> duck\n\nstand",
        "stand\n-- \nAnn, who never says duck",
        "stand-------- Original message --------From: Heist Date: 1/4/27 duck",
        f"stand    On Monday, January 4, 2027, 7:00 PM, {WHO} wrote:  \n duck",
        f"stand\n\n> {'word ' * 14}\nduck\n> and so on",
        "stand\n\ufeff> duck",
        "stand\n\nOn Mon, Jan 4, 2027 at 7:00 PM Heist <heist@example.org\n> wrote:\n\n> duck",
    ],
)
def test_signatures_and_damaged_quotes(reply):
    assert split_reply(reply).typed == "stand"


@pytest.mark.parametrize(
    "quote",
    [
        '<div class="gmail_quote"><div>On 4 Jan 2027, H wrote:</div><blockquote>duck</blockquote>',
        '<div class="gmail_quote">duck</div>',
        '<div id="yahoo_quoted_1" class="yahoo_quoted"><div>duck</div></div>',
        '<hr><div id="divRplyFwdMsg"><b>Saatja:</b> Heist</div><div>duck</div>',
        '<blockquote type="cite"><table><tr><td>duck<br>duck</td></tr></table><pre>a\nduck</pre>',
        "<p><b>From:</b> Heist<br><b>Subject:</b> Round 2<o:p></o:p></p><p>duck</p>",
        "<!-- duck --><style>duck {}</style>",
    ],
)
def test_html(quote):
    html = f"<body><div>Card:&nbsp;<b>Bang</b></div><p>Target:\n<a href='x'>_x_</a></p>{quote}"
    assert split_reply(html_to_text(html)).typed == "Card: Bang\nTarget: _x_"


def test_html_answer_inside_gmails_quote():
    html = '<div class="gmail_quote"><blockquote>duck?</blockquote><div>stand</div></div>'
    assert split_reply(html_to_text(html)).typed == "stand"
