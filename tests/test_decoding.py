import pytest

from levelgen.support.errors import FileError
from levelgen.support.text_files import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
# Statistical detectors misread each of these in one encoding or another.
SHORT_LISTS = {
    "cp1254": ["ÇAKAL\n", "iğne", "şeker\nelma\n", "İlılÜ,1\n", "BMW\nkuş\n\x1a", ""],
    "cp1252": ["café", "roa ", "1\tde\t9870012\n2\tañ\t5550013\n", "# coding: koi8-r\nsofá\n"],
    "cp1251": ["кот\nдом\n"],
    "cp1255": ["ילדה,1\n"],
}


@pytest.mark.parametrize("code_page", SHORT_LISTS)
def test_short_lists_read_the_same_in_every_encoding(code_page):
    for text in SHORT_LISTS[code_page]:
        for encoding in (*UNICODE, code_page):
            assert decode(text.encode(encoding), "a", code_page) == text, encoding
        for encoding in ("utf-16-be", "utf-32-be"):
            assert decode(f"\ufeff{text}".encode(encoding), "a", code_page) == text, encoding


@pytest.mark.parametrize(
    ("data", "code_page", "message"),
    [
        (b"cat\na\xf1o\n", None, "a: line 2: is not valid UTF-8"),
        (b"\xef\xbb\xbfcat\na\xf1o\n", "cp1252", "a: line 2: is not valid UTF-8"),
        (b"cat\n\x81\n", "cp1252", "a: line 2: is not valid UTF-8"),
        (b"\x8e\n", "cp1254", "a: line 1: is not valid UTF-8"),
        ("año\n".encode("utf-16")[:-1], "cp1252", "is not a text file"),
        ("кот\n".encode("utf-16-le"), "cp1251", "is not a text file"),
        (b"cat\ndog\0\n\n", "cp1252", "is not a text file"),
    ],
)
def test_no_encoding_is_guessed(data, code_page, message):
    with pytest.raises(FileError, match=message):
        decode(data, "a", code_page)
