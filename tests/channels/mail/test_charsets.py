from base64 import b64encode

import pytest

from modassist.channels.mail.parse import read_mail


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-8-i", "iso8859-8", "שלום"),
        ("windows-874", "cp874", "สวัสดี"),
        ("ks_c_5601-1987", "cp949", "똠방"),
        ("gb2312", "gbk", "李雷們"),
        ("x-sjis", "cp932", "①太郎"),
        ("ISO-8859-1", "cp1252", "Zoë’s €"),
        ("x-mac-roman", "mac-roman", "Zoë"),
        ("iso-2022-kr", "iso2022-kr", "안녕"),
        ("utf-7", "utf-7", "Zoë"),
        ("utf-16", "utf-16", "Zoë"),
        ("us-ascii", "utf-8", "Zoë"),
    ],
)
def test_a_charset_is_read_as_mail_programs_mean_it(label, codec, text):
    data = b64encode(text.encode(codec)).decode()
    mail = read_mail(
        f"Subject: =?{label}?b?{data}?=\nContent-Type: text/plain; charset={label}\n"
        f"Content-Transfer-Encoding: base64\n\n{data}".encode()
    )
    assert (mail.subject, mail.typed) == (text, text)
