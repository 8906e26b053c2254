"""The words with which mail programs, in many languages, introduce quoted mail."""

import re


def _any(words: str) -> str:
    return "(?:" + "|".join(word.strip() for word in words.split(",")) + ")"


_WROTE = _any(
    r"""wrote, writes, said, schrieb, schreibt, geschrieben, a [ée]crit, escribi[óo], escreveu,
    ha scritto, schreef, geschreven, skrev, skrifaði, kirjoitti, kirjutas, napisa[łl]\w?, pisze,
    naps?al\w?, napísal\w?, írta, a scris, va escriure, yazdı, rašė, rakstīja, menulis, đã viết,
    написа\w+, пишет, писал\w?, έγραψε, כתב\w?, كتب\w?, نوشت, लिखा, เขียนว่า"""
)
WROTE = re.compile(rf"(?<!\w){_WROTE}(?!\w)|写道|寫道|작성|書きました|のメッセージ|のメール", re.I)
OWN_WORDS = re.compile(r"\b(?:I|as|like|you|said)\b|,", re.I)
"""These make "as Bob wrote:" a player's sentence, where "Bob wrote:" is the heading of a quote."""

OPENING = re.compile(
    _any(
        r"""on, at, in a message, am, le, el, em, no dia, il, in data, op, den, på, w dniu, dnia,
        dne, dňa, pe, în, pada, vào, στις, בתאריך, في, quoting, zitat"""
    )
    + r"\s|[在於于]|\d|[^\W\d]{2,9}\.?,? (?:den )?\d{1,2}\b",
    re.I,
)

ADDRESS = re.compile(r"\w@[\w-]+\.\w")
DATE = re.compile(r"(?<![\d$])(?:19|20)\d\d(?![\dk])|\b\d\d?[/.-]\d\d?[/.-]\d\d\b")
TIME = re.compile(r"(?<!\d)\d\d?[:.h]\d\d(?!\d)")

ORIGINAL = re.compile(
    _any(
        r"""original, origine, forward, reply, ursprüngliche, weitergeleitete, transféré,
        reenviado, encaminhada, inoltrato, oorspronkelijk, doorgestuurd, oprindelig, opprinnelig,
        ursprungligt, alkuperäinen, oryginalna, původní, eredeti, исходное, пересылаемое,
        原始, 原文, 元のメッセージ, 원본"""
    ),
    re.I,
)
FORWARD = re.compile(
    _any(
        r"""begin forwarded message, anfang der weitergeleiteten nachricht,
        début du message (?:réexpédié|transféré), inicio del mensaje reenviado"""
    )
    + r" ?:|message du [\d/]{8,10} [\d:]{5}",
    re.I,
)

FROM_LABEL = re.compile(
    _any(
        r"""from, von, de, da, van, från, fra, od, lähettäjä, feladó, kimden, expéditeur, от,
        от кого, від, από, מאת, من, 发件人, 寄件者, 差出人, 送信者, 보낸 ?사람"""
    ),
    re.I,
)
SUBJECT_LABEL = re.compile(
    _any(
        r"""subject, betreff, objet, sujet, asunto, assunto, oggetto, onderwerp, ämne, emne, aihe,
        temat, předmět, tárgy, konu, тема, θέμα, נושא, الموضوع, 主题, 主旨, 件名, 제목"""
    ),
    re.I,
)

_SENT = _any(
    r"""sent, envoyée?, enviado, inviato, verzonden, verstuurd, skickat, sendt, lähetetty, wysłane,
    odesláno, gesendet, отправлено"""
)
_DEVICE = _any(
    r"""i?phone, ipad, android, blackberry, samsung, galaxy, huawei, mobile?, móvil, celular,
    smartphone, tablet, handy, outlook, yahoo, g?mail, proton, aol, windows, thunderbird, device"""
)
PHONE_SIGNATURE = re.compile(
    rf"{_SENT} (?:from|via|with|using|de|desde|do|da|dal|depuis|van|vanaf|met|från|fra|z|ze|mit|von"
    rf"|с|из)\b.{{0,40}}{_DEVICE}.{{0,60}}"
    rf"|(?:von meinem|diese nachricht wurde von) .{{1,80}} gesendet\.?"
    r"|(?:get|obtenir|télécharger|obtener|obter|scarica) outlook \w+ (?:ios|android)\b.{0,60}"
    r"|yahoo mail ?: .{1,60}"
    r"|outlook für (?:ios|android)\b.{0,60}|发自我的.{1,20}|iPhoneから送信",
    re.I,
)
