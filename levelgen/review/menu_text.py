"""Compares a studio's text files with the English one. The games show English for a missing key."""

import difflib
import json
import re
from pathlib import Path

from levelgen.definitions.workspace import SETTINGS_NAME
from levelgen.support.errors import FileError, some_of
from levelgen.support.package import bundled
from levelgen.support.text_files import MEGABYTE, read_text

KEYS_SHOWN = 10
_PLACEHOLDER = re.compile(r"\{\w+\}")
_PLURAL_FORM = re.compile(r"\.(zero|one|two|few|many|other)$")


def shipped_text(language: str = "en") -> Path:
    return bundled("runtime") / "text" / f"{language}.json"


def warnings_about(output: Path) -> list[str]:
    """Describes the flaws in the text files of the workspace that `output` lies in."""
    above = output.resolve().parents
    root = next((f for f in above if (f / SETTINGS_NAME).is_file()), output.resolve().parent)
    folder = root / "runtime" / "text"
    if folder.is_relative_to(Path.cwd()):
        folder = folder.relative_to(Path.cwd())
    warnings = []
    for path in sorted(folder.glob("*.json")):
        try:
            warnings += [f"{path}: {flaw}" for flaw in _flaws(path)]
        except FileError as error:
            warnings.append(str(error))
    return warnings


def _flaws(path: Path) -> list[str]:
    own, english = _strings(path), _strings(shipped_text())
    base = re.split("[-_]", path.stem)[0]
    # A shipped translation, or the base language's, fills in what the file leaves out.
    beneath = [p for p in (shipped_text(base), path.with_stem(base)) if p.is_file() and p != path]
    inherited = {key: text for file in beneath for key, text in _strings(file).items()}
    stems = {key: _PLURAL_FORM.sub("", key) for key in (*own, *english)}
    absent = [key for key in english if key not in own and stems[key] == key]
    kinds = {
        "Missing keys": [key for key in absent if key not in inherited],
        "Misspelt or unknown keys": [
            _with_guess(key, absent or list(english))
            for key in own
            if key not in english and stems[key] not in english
        ],
        "Misspelt placeholders": [
            f"{name} in {key}"
            for key, text in own.items()
            for name in _PLACEHOLDER.findall(text)
            if stems[key] in english and name not in english[stems[key]] + english.get(key, "")
        ],
        "Untranslated keys": [
            key
            for key, text in own.items()
            if base != "en"
            and text == english.get(key) != inherited.get(key)
            and any(map(str.isalpha, _PLACEHOLDER.sub("", text)))
        ],
    }
    return [
        f"{kind} ({len(keys):,}): {some_of(keys, KEYS_SHOWN)}."
        for kind, keys in kinds.items()
        if keys
    ]


def _with_guess(key: str, known: list[str]) -> str:
    close = difflib.get_close_matches(key, known, n=1, cutoff=0.8)
    return f"{key} (for {close[0]}?)" if close else key


def _strings(path: Path) -> dict[str, str]:
    try:
        strings = json.loads(read_text(path, MEGABYTE))
    except json.JSONDecodeError as error:
        raise FileError(path, f"is not valid JSON: {error.msg}.", f"line {error.lineno}") from error
    except (RecursionError, ValueError):
        strings = None
    if not isinstance(strings, dict) or not all(isinstance(s, str) for s in strings.values()):
        raise FileError(path, 'must hold keys with texts, such as {"app.name": "Words"}.')
    return strings
