"""Model-written replies in the shapes of common mail programs. The quote holds another order."""

from email.message import EmailMessage
from textwrap import fill

import pytest

from modassist.channels.mail.parse import read_mail

NEW, OLD = "aim Bob bang", "aim Cy click"
US = "Friday heist <heist@example.org>"
US_HTML = 'Friday heist &lt;<a href="mailto:heist@example.org">heist@example.org</a>&gt;'


def block(*labels, colon=": "):
    values = (US, "4 January 2027 10:00", "Ann <ann@example.org>", "[k7tq2mxw4nba.3] Friday heist")
    return "\n".join(f"{label}{colon}{value}" for label, value in zip(labels, values, strict=True))


ENGLISH = block("From", "Sent", "To", "Subject")
ENGLISH_HTML = (
    f"<b>From:</b> {US_HTML}<br>\n<b>Sent:</b> Monday, January 4, 2027 10:00 AM<br>\n"
    "<b>To:</b> Ann &lt;ann@example.org&gt;<br>\n<b>Subject:</b> [k7tq2mxw4nba.3] Friday heist"
)

# Each stands between the order and a quote, which is tried with and without marks.
ATTRIBUTIONS = {
    "gmail": f"On Mon, Jan 4, 2027 at 10:00\u202fAM {US} wrote:",
    "gmail, wrapped before wrote": f"On Mon, Jan 4, 2027 at 10:00\u202fAM {US}\nwrote:",
    "gmail, wrapped in <": "On Mon, 4 Jan 2027, 10:00 Friday heist, <\nheist@example.org> wrote:",
    "gmail, three lines": "On Mon, Jan 4, 2027 at 10:00 AM Bang at the Saloon <\nh@x.org>\nwrote:",
    "gmail de": f"Am Mo., 4. Jan. 2027 um 10:00\xa0Uhr schrieb Friday heist <\n{US[14:]}:",
    "gmail fr": f"Le lun. 4 janv. 2027 à 10:00, {US} a\nécrit :",
    "gmail es": f"El lun, 4 ene 2027 a las 10:00, Friday heist (<{US[14:]})\nescribió:",
    "gmail pt": f"Em seg., 4 de jan. de 2027 às 10:00, {US}\nescreveu:",
    "gmail it": f"Il giorno lun 4 gen 2027 alle ore 10:00 {US} ha\nscritto:",
    "gmail nl": f"Op ma 4 jan 2027 om 10:00 schreef {US}:",
    "gmail sv": f"Den mån 4 jan. 2027 kl 10:00 skrev {US}:",
    "gmail da": f"man. 4. jan. 2027 kl. 10.00 skrev {US}:",
    "gmail fi": "ma 4.1.2027 klo 10.00 Friday heist (heist@example.org) kirjoitti:",
    "gmail pl": f"pon., 4 sty 2027 o 10:00 {US} napisał(a):",
    "gmail cs": f"po 4. 1. 2027 v 10:00 odesílatel {US} napsal:",
    "gmail hu": f"{US} ezt írta (időpont: 2027. jan. 4., H,\n10:00):",
    "gmail tr": f"{US}, 4 Oca 2027 Pzt, 10:00 tarihinde şunu\nyazdı:",
    "gmail ru": f"пн, 4 янв. 2027\u202fг. в 10:00, {US}:",
    "gmail el": f"Στις Δευ 4 Ιαν 2027 στις 10:00 π.μ., ο/η Friday heist <\n{US[14:]} έγραψε:",
    "gmail ja": f"2027年1月4日(月) 10:00 {US}:",
    "gmail zh": f"{US} 于2027年1月4日周一 10:00写道：",
    "gmail ko": f"2027년 1월 4일 (월) 오전 10:00, {US}님이 작성:",
    "gmail he": f"\u202bבתאריך יום ב׳, 4 בינו׳ 2027 ב-10:00 מאת \u202a{US}\u202c\u200f:\u202c",
    "apple": f"On 4 Jan 2027, at 10:00, {US} wrote:",
    "apple de": f"Am 04.01.2027 um 10:00 schrieb {US}:",
    "thunderbird": "On 04/01/2027 10:00, Friday heist wrote:",
    "thunderbird, short": "Friday heist wrote:",
    "thunderbird de": "Am 04.01.27 um 10:00 schrieb Friday heist:",
    "thunderbird pl": "W dniu 4.01.2027 o 10:00, Friday heist pisze:",
    "seamonkey": "Friday heist wrote on 04/01/2027 10:00:",
    "k-9": f"On 4 January 2027 10:00:00 GMT, {US} wrote:",
    "mutt": f"* {US} [2027-01-04 10:00]:",
    "horde": f"Quoting {US}:",
    "horde de": f"Zitat von {US}:",
    "yahoo": f"    On Monday, January 4, 2027 at 10:00:00 AM GMT, {US} wrote:  ",
    "aol": f"In a message dated 1/4/2027 10:00:00 AM Eastern Time, {US[14:-1]} writes:",
    "proton": f"On Monday, January 4th, 2027 at 10:00, {US} wrote:",
    "proton android": f"-------- Original Message --------\nOn 04/01/2027 10:00, {US} wrote:",
    "tuta": "4 Jan 2027, 10:00 by heist@example.org:",
    "zoho": f"---- On Mon, 04 Jan 2027 10:00:00 +0000 {US} wrote ---",
    "outlook desktop": ENGLISH,
    "outlook plain": f"-----Original Message-----\n{ENGLISH}",
    "outlook web": f"{'_' * 32}\n{ENGLISH}",
    "outlook mac": block("From", "Date", "To", "Subject"),
    "outlook, bold": block("*From", "*Sent", "*To", "*Subject", colon=":* "),
    "outlook, no address": "From: Friday heist\nSent: Monday\nTo: Ann\nSubject: Friday heist",
    "outlook, double-spaced": ENGLISH.replace("\n", "\n\n"),
    "outlook de": block("Von", "Gesendet", "An", "Betreff"),
    "outlook fr": block("De", "Envoyé", "À", "Objet", colon="\xa0: "),
    "outlook ru": block("От", "Отправлено", "Кому", "Тема"),
    "outlook ja": block("差出人", "送信日時", "宛先", "件名"),
    "outlook zh": block("发件人", "发送时间", "收件人", "主题", colon="："),
    "gmx": f"Gesendet: Montag, 04. Januar 2027 um 10:00 Uhr\nVon: {US}\nAn: Ann\nBetreff: Heist",
    "samsung": f"-------- Original message --------\n{block('From', 'Date', 'To', 'Subject')}",
    "qq": f"------------------&nbsp;原始邮件&nbsp;------------------\n发件人: {US}",
    "notes": f"{US} wrote on 04/01/2027 10:00:00:",
    "orange": f"Message du 04/01/27 10:00\nDe : {US}\nA : Ann\nCopie à :\nObjet : Friday heist",
    "forward": f"Begin forwarded message:\n\n{block('From', 'Date', 'To', 'Subject')}",
}
SIGNATURES = [
    "Sent from my iPhone",
    "Sent from my Galaxy",
    "Get Outlook for iOS<https://aka.ms/o0ukef>",
    "Sent from Outlook for Android<https://aka.ms/AAb9ysg>",
    "Sent from Yahoo Mail for iPhone",
    "Yahoo Mail: Search, Organize, Conquer",
    "Sent with Proton Mail secure email.",
    "Sent from Mail<https://go.microsoft.com/fwlink/?LinkId=550986> for Windows",
    "-- \nSent from my Android device with K-9 Mail. Please excuse my brevity.",
    "Von meinem iPhone gesendet",
    "Envoyé de mon iPhone",
    "Enviado desde mi iPhone",
    "Verstuurd vanaf mijn iPhone",
]
PLAIN = {
    "iphone": f"{NEW}\nSent from my iPhone\n\n> On 4 Jan 2027, at 10:00, {US} wrote:\n> \n"
    f"> \ufeff{OLD}\n",
    "samsung, run together": f"{NEW}Sent from my Galaxy\n-------- Original message --------From: "
    f"{US} Date: 04/01/2027  10:00  (GMT+00:00) To: Ann Subject: Friday heist {OLD}",
    "samsung, one line": f"{NEW}-------- Original message --------From: {US} Date: 1/4/27 {OLD}",
    "yahoo, run together": f" {NEW}\n    On Monday 4 January 2027 at 10:00:00 GMT, {US} wrote:  "
    f"\n \n {OLD}  ",
    "aol, one line": f"{NEW}\n\nOn Mon, Jan 4, 2027 at 10:00 AM, {US} wrote:   {OLD}",
    "attribution on the order's line": f"{NEW} On Mon, Jan 4, 2027 at 10:00 AM {US} wrote:\n{OLD}",
    "below": f"On 04/01/2027 10:00, Friday heist wrote:\n> Round 2\n> {OLD}\n\n{NEW}\n",
    "below, with no gap": f"On 04/01/2027 10:00, Friday heist wrote:\n> {OLD}\n{NEW}\n",
    "inline": f"Hi,\n\nOn 4 Jan 2027, {US} wrote:\n> Whom?\n\n{NEW}\n\n> {OLD}\n\nAnn\n",
    "inline, with no gaps": f"> Whom do you aim at?\n{NEW}\n> {OLD}\n",
    "nested": f"{NEW}\n\n{US} wrote:\n> Thanks\n>\n> Ann wrote:\n>> {OLD}\n",
    "indented marks": f"{NEW}\n\n  > {OLD}\n",
    "bars": f"{NEW}\n\nFriday heist wrote:\n| {OLD}\n",
    "initials": f"{NEW}\n\nFH> {OLD}\n",
    "a quote that was wrapped again": f"{NEW}\n\n{US} wrote:\n> Recorded, and there is no need at "
    f"all for you to send it to us once more:\n{OLD}\n> Thank you.\n",
    "below the signature of the quote": f"{US} wrote:\n> {OLD}\n> -- \n> Heist\n\n{NEW}\n",
}
HTML = {
    "gmail": f'<div dir="auto">{NEW}</div><br><div class="gmail_quote gmail_quote_container">'
    f'<div dir="ltr" class="gmail_attr">On Mon, 4 Jan 2027, 10:00 {US_HTML} wrote:<br></div>'
    f'<blockquote class="gmail_quote"><p>{OLD}</p></blockquote></div>',
    "gmail, inline": '<div class="gmail_quote"><blockquote class="gmail_quote">Whom?</blockquote>'
    f'<div>{NEW}</div><blockquote class="gmail_quote">{OLD}</blockquote></div>',
    "apple": f'<body dir="auto">{NEW}<br id="lineBreakAtBeginningOfSignature"><div dir="ltr">Sent '
    f'from my iPhone</div><div dir="ltr"><br><blockquote type="cite">On 4 Jan 2027, at 10:00, '
    f'{US_HTML} wrote:<br></blockquote></div><blockquote type="cite">\ufeff{OLD}</blockquote>',
    "outlook desktop": "<head><style><!-- p.MsoNormal {margin:0} --></style><!--[if gte mso 9]>"
    f"<xml><o:shapedefaults/></xml><![endif]--></head><div class=WordSection1><p class=MsoNormal>"
    f"{NEW}<o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p><div style='border:none;"
    f"border-top:solid #E1E1E1 1.0pt'><p class=MsoNormal>{ENGLISH_HTML}</p></div><p>{OLD}</p>",
    "outlook web": f'<div class="elementToProof">{NEW}</div><div id="appendonsend"></div><hr '
    f'tabindex="-1"><div id="divRplyFwdMsg" dir="ltr"><font>{ENGLISH_HTML}</font><div>&nbsp;'
    f"</div></div><div><p>{OLD}</p></div>",
    "outlook mobile": f'<div>{NEW}</div><div id="ms-outlook-mobile-signature">Get <a href="https:'
    '//aka.ms/o0ukef">Outlook for iOS</a></div><div id="mail-editor-reference-message-container">'
    f'<hr><div id="divRplyFwdMsg">{ENGLISH_HTML}</div><p>{OLD}</p></div>',
    "yahoo": f'<div class="ydp1yahoo-style-wrap"><div dir="ltr">{NEW}</div></div><div id="ydp2yahoo'
    f'_quoted_3" class="ydp2yahoo_quoted"><div><div>\n On Monday 4 January 2027 at 10:00:00 GMT, '
    f"{US_HTML} wrote:\n</div><div><br></div><div><p>{OLD}</p></div></div></div>",
    "thunderbird, below": '<div class="moz-cite-prefix">On 04/01/2027 10:00, Friday heist wrote:'
    f'<br></div><blockquote type="cite"><pre class="moz-quote-pre">{OLD}\n</pre></blockquote>'
    f'<p>{NEW}<br></p><pre class="moz-signature">-- \nAnn</pre>',
    "proton": f'<div>{NEW}</div><div class="protonmail_signature_block">Sent with <a href="https:'
    '//proton.me/">Proton Mail</a> secure email.</div><div class="protonmail_quote">On Monday, '
    f'January 4th, 2027 at 10:00, {US_HTML} wrote:<br><blockquote type="cite">{OLD}</blockquote>',
    "samsung": f'<div dir="auto">{NEW}</div><div id="composer_signature"><div>Sent from my Galaxy'
    '</div></div><div align="left"><div>-------- Original message --------</div><div>From: '
    f"{US_HTML} </div><div>Date: 04/01/2027  10:00 </div><div>To: Ann </div></div><p>{OLD}</p>",
    "gmx": f'<div>{NEW}</div><div name="quote" style="border-left:2px solid #C3D9E5"><div>'
    f'{ENGLISH_HTML}</div><div name="quoted-content"><p>{OLD}</p></div></div>',
    "header in a table": f"<p>{NEW}</p><table><tr><th>Subject:</th><td>Friday heist</td></tr><tr>"
    f"<th>Date:</th><td>4 Jan 2027 10:00</td></tr><tr><th>From:</th><td>{US_HTML}</td></tr>"
    f"</table><p>{OLD}</p>",
    "a list in the quote": f"{NEW}<blockquote><ul><li>one<li>{OLD}</ul><table><tr><td>{OLD}"
    "</table></blockquote>",
    "a bar at the left": f'{NEW}<div style="border-left:1px solid #ccc;padding-left:1ex">{OLD}',
}


def typed(text, subtype="plain"):
    mail = EmailMessage()
    mail["From"] = "ann@example.org"
    mail.set_content(text, subtype=subtype)
    return read_mail(mail.as_bytes()).typed


@pytest.mark.parametrize("mark", ["> ", ""], ids=["marked", "unmarked"])
@pytest.mark.parametrize("name", ATTRIBUTIONS)
def test_reading_stops_at_the_attribution(name, mark):
    assert typed(f"{NEW}\n\n{ATTRIBUTIONS[name]}\n\n{mark}Round 2\n{mark}{OLD}\n") == NEW


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_programs_signature_is_dropped(signature):
    assert typed(f"{NEW}\n\n{signature}\n\n{ENGLISH}\n\n{OLD}\n") == NEW


@pytest.mark.parametrize(
    ("text", "subtype"),
    [pytest.param(text, "plain", id=name) for name, text in PLAIN.items()]
    + [pytest.param(text, "html", id=f"html {name}") for name, text in HTML.items()],
)
def test_only_the_new_order_is_left(text, subtype):
    lines = [line.strip() for line in typed(text, subtype).splitlines()]
    assert [line for line in lines if line not in ("", "Hi,", "Ann")] == [NEW]


def test_lines_that_the_plain_part_runs_together_are_read_from_the_html():
    mail = EmailMessage()
    mail.set_content(f"{NEW}stand-------- Original message --------From: {US} {OLD}")
    mail.add_alternative(HTML["samsung"].replace(NEW, f"{NEW}<br>stand"), subtype="html")
    assert read_mail(mail.as_bytes()).typed.splitlines() == [NEW, "stand"]


def test_an_order_that_the_plain_part_wraps_is_read_from_the_html():
    order = "Schofield; Stagecoach; Wells Fargo; bang Bob; Cat Balou Di; Beer; Panic Cy Barrel"
    mail = EmailMessage()
    mail.set_content(f"{fill(order, 76)}\n\n{ATTRIBUTIONS['gmail']}\n\n> {OLD}")
    mail.add_alternative(HTML["gmail"].replace(NEW, order), subtype="html")
    assert read_mail(mail.as_bytes()).typed == order
