"""Cells as spreadsheets hold them: text that must not be a formula, and numbers in any locale."""

import re
import unicodedata
from typing import NamedTuple

# A spreadsheet set to semicolons or tabs starts a new cell after one, quoted or not.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA_NEXT = r"""(?=[\s"]*[-=+@'＝＋－＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA_NEXT)
_GUARDED = re.compile(_CELL_START + "'" + _FORMULA_NEXT)
# Zero-width spaces, direction marks, soft hyphens, stray byte-order and end-of-file marks.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\xad\x1a]")
SPREADSHEET_ERROR = re.compile(r"#[^\s!?]+[!?]|#N/[AD]|#YOK")


class Row(NamedTuple):
    line: int
    cells: list[str]


def guarded(text: str) -> str:
    """The text with an apostrophe wherever a spreadsheet would see a formula begin."""
    return _UNGUARDED.sub(r"\1'", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub(r"\1", text) if "'" in text else text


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


def whole_number(text: str, least: int, most: int) -> int | None:
    """Within the range, 1.000 is a thousand and 2,0 is two."""
    if text.isascii() and text.isdecimal() and len(text) < 12:
        return int(text) if least <= int(text) <= most else None
    readings = [value for point in ".," if (value := number(text, point)) is not None]
    return max((int(v) for v in readings if least <= v <= most and v.is_integer()), default=None)


_NUMBER = {
    point: re.compile(
        rf"[-+]?(?=[{point}]?[0-9])([0-9]{{0,20}}|[1-9][0-9]{{0,2}}([{group}\s'’][0-9]{{3}}){{1,6}})"
        rf"([{point}][0-9]{{0,30}})?([eE][-+]?[0-9]{{1,2}})?"
    )
    for point, group in (".,", ",.")
}
