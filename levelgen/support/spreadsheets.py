"""Keeps text from being taken for a formula when a spreadsheet opens a CSV file."""

import re

# A spreadsheet set to semicolons or tabs starts a new cell after one, quoted or not.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA_NEXT = r"""(?=[\s"]*[-=+@'＝＋－＠])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA_NEXT)
_GUARDED = re.compile(_CELL_START + "'" + _FORMULA_NEXT)


def guarded(text: str) -> str:
    """The text with an apostrophe wherever a spreadsheet would see a formula begin."""
    return _UNGUARDED.sub(r"\1'", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub(r"\1", text) if "'" in text else text
