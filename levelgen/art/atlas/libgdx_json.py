"""Reads JSON as libGDX does: quotation marks, and commas at the ends of lines, may be left out.

No library reads this dialect. JSON5 needs quoted values, and in Hjson a bare value swallows the
rest of its line.
"""

import json
import re

from levelgen.support.errors import LevelgenError

# Numbers, true, false and null stay text: libGDX takes "2" for 2 and "true" for true.
Value = str | list["Value"] | dict[str, "Value"]

MAX_DEPTH = 20  # TexturePacker's files go four deep
_SPACE = re.compile(r"(?:\s+|//.*|/\*(?s:.*?)\*/)*+")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_BARE_KEY = re.compile(r'(?!["{\[])((?:(?!/[/*])[^:,}\]\n])++)')
_BARE_VALUE = re.compile(r'(?![":])((?:(?!/[/*])[^,}\]\n])++)')
_ESCAPE = re.compile(r'\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])')


def parse(text: str, source: object, first_line: int = 1) -> Value:
    reader = _Reader(text, source, first_line)
    value = reader.value(0)
    reader.expect_end()
    return value


class _Reader:
    def __init__(self, text: str, source: object, first_line: int) -> None:
        self._text = text
        self._source = source
        self._first_line = first_line
        self._at = 0

    def value(self, depth: int) -> Value:
        if depth > MAX_DEPTH:
            raise self._fault(f"no more than {MAX_DEPTH} levels of brackets")
        if self._take("{"):
            table = {}
            while self._has_more("}"):
                key = self._string(_BARE_KEY, "a key or }")
                if not self._take(":"):
                    raise self._fault(f"a colon after {key[:40]!r}")
                table[key] = self.value(depth + 1)
            return table
        if self._take("["):
            items = []
            while self._has_more("]"):
                items.append(self.value(depth + 1))
            return items
        return self._string(_BARE_VALUE, "a value")

    def expect_end(self) -> None:
        self._match(_SPACE)
        if self._at < len(self._text):
            raise self._fault("nothing more")

    def _has_more(self, closer: str) -> bool:
        self._take(",")
        return not self._take(closer)

    def _string(self, bare: re.Pattern[str], expected: str) -> str:
        self._match(_SPACE)
        if quoted := self._match(_QUOTED):
            text = quoted[1]
        elif found := self._match(bare):
            text = found[1].strip()
        else:
            raise self._fault(expected)
        return _ESCAPE.sub(lambda escape: json.loads(f'"{escape[0]}"'), text)

    def _take(self, mark: str) -> bool:
        self._match(_SPACE)
        found = self._text.startswith(mark, self._at)
        if found:
            self._at += len(mark)
        return found

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _fault(self, expected: str) -> LevelgenError:
        line = self._first_line + self._text.count("\n", 0, self._at)
        rest = self._text[self._at :].partition("\n")[0][:40]
        return LevelgenError(
            f"{self._source}: line {line}: expected {expected}, and found "
            f"{repr(rest) if rest else 'the end'}. Check its brackets, colons and quotation marks."
        )
