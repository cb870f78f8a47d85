"""Cells as spreadsheets hold them: stray characters in text, and numbers in any locale."""

import re
import unicodedata
from typing import NamedTuple

# Zero-width spaces, direction marks, soft hyphens, stray byte-order and end-of-file marks.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\xad\x1a]")
SPREADSHEET_ERROR = re.compile(r"#[^\s!?]+[!?]|#N/[AD]|#YOK")


class Row(NamedTuple):
    line: int
    cells: list[str]


def tidy(text: str) -> str:
    """Composed, with Unix line ends, and without what cannot be seen."""
    if text.isascii() and text.isalnum():
        return text
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def number(text: str, point: str) -> float | None:
    """The value if `point` is the decimal mark, and the other mark or a space groups digits."""
    text = unicodedata.normalize("NFKC", text).lstrip("'").replace("−", "-").replace("–", "-")
    if not _NUMBER[point].fullmatch(text):
        return None
    return float(re.sub(rf"[^-0-9eE{point}]", "", text).replace(point, "."))


def is_number(text: str) -> bool:
    return text.isdecimal() or any(number(text, point) is not None for point in ".,")


def whole_number(text: str, least: int, most: int) -> int | None:
    """Within the range, 1.000 is a thousand and 2,0 is two."""
    if text.isascii() and text.isdecimal() and len(text) < 12:
        return int(text) if least <= int(text) <= most else None
    readings = [value for point in ".," if (value := number(text, point)) is not None]
    return max((int(v) for v in readings if least <= v <= most and v.is_integer()), default=None)


_NUMBER = {
    point: re.compile(
        rf"(?!.*[{group}].*[eE])"  # 1.200E+03 has no thousands
        rf"[-+]?(?=[{point}]?[0-9])([0-9]{{0,20}}|[1-9][0-9]{{0,2}}([{group}\s'’][0-9]{{3}}){{1,6}})"
        rf"([{point}][0-9]{{0,30}})?([eE][-+]?[0-9]{{1,2}})?"
    )
    for point, group in (".,", ",.")
}
