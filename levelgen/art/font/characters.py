"""The characters that a font must hold, each with the first place that needs it."""

import json
import re
import string
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from levelgen.art.specs import FontSpec
from levelgen.definitions.workspace import SETTINGS_NAME, Workspace, standard_languages
from levelgen.export.bitmap_font import MAX_ID
from levelgen.support.errors import LevelgenError
from levelgen.support.package import bundled, unused_languages
from levelgen.support.text_files import MEGABYTE, read_text

MAX_CHARACTERS = 5_000  # room for the everyday characters of Chinese or Japanese
MAX_TEXT_BYTES = 8 * MEGABYTE  # hundreds of times all the text of a game
_PLACEHOLDER = re.compile(r"\{\w+\}")
_JAVA_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
# Line breaks and tabs; joiners, direction marks and the like. None of them is drawn.
_UNDRAWN = ("Cc", "Cf", "Zl", "Zp")


def wanted_characters(spec: FontSpec, workspace: Workspace) -> dict[str, str]:
    wanted: dict[str, str] = {}
    for text, place in _texts(spec, workspace):
        for character in dict.fromkeys(unicodedata.normalize("NFC", text)):
            if unicodedata.category(character) in _UNDRAWN:
                continue
            if ord(character) > MAX_ID or unicodedata.category(character) == "Cs":
                raise LevelgenError(
                    f"{place}: {describe(character)} cannot be in a bitmap font, whose "
                    "characters end at U+FFFF. Make it a sprite."
                )
            wanted.setdefault(character, place)
    if len(wanted) > MAX_CHARACTERS:
        raise LevelgenError(
            f"{spec.origin}: needs {len(wanted):,} characters, and the limit is {MAX_CHARACTERS:,}."
        )
    return dict(sorted(wanted.items()))


def describe(character: str) -> str:
    return f"{character!r} (U+{ord(character):04X})"


def _texts(spec: FontSpec, workspace: Workspace) -> Iterator[tuple[str, str]]:
    yield " ", "the space, which every font has"
    if "alphabets" in spec.include:
        yield from _alphabets(workspace)
    if "game_text" in spec.include:
        yield string.digits, "the games' numbers"
        yield workspace.brand.name or "", f"{workspace.root / SETTINGS_NAME}: game.name"
        # The shipped text counts too, as it fills in the keys that a studio's own lacks.
        unused = unused_languages(_languages(workspace))
        paths = [p for p in sorted(bundled("runtime").glob("text/*.json")) if p.stem not in unused]
        if workspace.own_runtime.resolve() != bundled("runtime").resolve():
            paths += sorted(workspace.own_runtime.glob("text/[!.]*.json"))
        for path in paths:
            yield from _file_texts(path)
    for path in spec.text_files:
        yield from _file_texts(path)
    yield spec.characters, f"{spec.origin}: characters"


def _languages(workspace: Workspace) -> list[str]:
    """A standard language can be built in any workspace, so it counts with those in use."""
    return sorted({*workspace.languages_in_use(), *standard_languages()})


def _alphabets(workspace: Workspace) -> Iterator[tuple[str, str]]:
    for language in _languages(workspace):
        definition = workspace.definition(language)
        path, alphabet = definition.path, definition.language.alphabet
        yield alphabet.upper + alphabet.lower + "".join(alphabet.fold), f"{path}: alphabet"
        yield definition.language.name, f"{path}: name"


def _file_texts(path: Path) -> Iterator[tuple[str, str]]:
    kind = path.suffix.lower()
    text = read_text(path, MAX_TEXT_BYTES, "latin-1" if kind == ".properties" else None)
    if kind == ".json":
        try:
            yield from _strings(json.loads(text), str(path))
        except (ValueError, RecursionError) as error:
            raise LevelgenError(f"{path}: is not valid JSON: {error}.") from error
        return
    for number, line in enumerate(text.split("\n"), 1):
        if kind == ".properties":
            if line.lstrip().startswith(("#", "!")):
                continue
            line = _JAVA_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), line)
        yield line, f"{path}: line {number}"


def _strings(value: object, place: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield _PLACEHOLDER.sub("", value), place
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _strings(inner, f"{place}: {key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, place)
