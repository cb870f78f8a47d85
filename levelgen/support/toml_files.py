"""Reads a TOML file and validates it against a JSON Schema, reporting every fault at once."""

import difflib
import json
import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from levelgen.support.errors import FileError, LevelgenError
from levelgen.support.text_files import MEGABYTE, decode, read_bytes

if TYPE_CHECKING:
    from jsonschema import ValidationError

MAX_TOML_BYTES = 2 * MEGABYTE
# A file that names its code page can be read even if an editor saved it in that.
_CODE_PAGE = re.compile(rb'^code_page *= *"(cp125[0-8])"', re.MULTILINE)


def read_toml(
    path: Path, schema: Path | dict[str, Any], required: Sequence[str] = ()
) -> dict[str, Any]:
    """The file's tables. The schema's `format` property gives the newest version as `maximum`.

    `required` names keys that this use of the file needs beyond those that the schema does.
    """
    data = read_bytes(path, MAX_TOML_BYTES)
    own_page = _CODE_PAGE.search(data)
    text = decode(data, str(path), own_page[1].decode() if own_page else None)
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        last_line = len(text.rstrip().splitlines())
        cause = str(error).replace("end of document", f"the file's end, line {last_line}")
        raise LevelgenError(f"{path}: is not valid TOML: {cause}.") from error
    except (RecursionError, ValueError) as error:
        raise LevelgenError(f"{path}: holds a value too large or too deeply nested.") from error
    rules = json.loads(schema.read_text(encoding="utf-8")) if isinstance(schema, Path) else schema
    rules = rules | {"required": [*rules.get("required", ()), *required]}
    refuse_newer(path, tables.get("format"), rules["properties"]["format"]["maximum"])
    if faults := _faults(text, json.dumps(rules)):
        raise LevelgenError("\n".join(f"{path}: {fault}" for fault in faults))
    return tables


def refuse_newer(path: Path, found: object, newest: int) -> None:
    if isinstance(found, int) and found > newest:
        raise FileError(
            path,
            f"has format {found}, and this levelgen reads formats up to {newest}. "
            "Upgrade levelgen.",
        )


@lru_cache(maxsize=256)  # A command reads the same definitions for each of its packs.
def _faults(text: str, schema: str) -> list[str]:
    return sorted({_describe(error) for error in _errors(tomllib.loads(text), json.loads(schema))})


def _errors(tables: dict[str, Any], schema: dict[str, Any]) -> "list[ValidationError]":
    from jsonschema import Draft202012Validator, validators  # slow to import

    # JSON Schema counts 3.0 as an integer; the code that uses the values does not.
    types = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, v: type(v) is int)
    validator = validators.extend(Draft202012Validator, type_checker=types)  # type: ignore[no-untyped-call]
    return list(validator(schema).iter_errors(tables))


def _describe(error: "ValidationError") -> str:
    parts = (f" {p + 1}" if isinstance(p, int) else f", {p}" for p in error.absolute_path)
    place = "".join(parts).removeprefix(", ")
    message = error.message
    schema = error.schema if isinstance(error.schema, dict) else {}
    if error.validator == "additionalProperties" and isinstance(error.instance, dict):
        known = list(schema.get("properties", ()))
        message = "; ".join(_unknown_key(k, known) for k in error.instance if k not in known)
    elif error.validator in ("anyOf", "oneOf", "pattern") and "description" in schema:
        message = f"{error.instance!r} is not {schema['description']}"
    message = re.sub(r"^(.{80}).{20,}(.{80})$", r"\1 ... \2", message)
    return f"{place}: {message}." if place else f"{message}."


def _unknown_key(key: str, known: list[str]) -> str:
    close = difflib.get_close_matches(key.lower(), known, n=1)
    advice = f"did you mean '{close[0]}'?" if close else f"known keys: {', '.join(known)}"
    return f"unknown key '{key}' ({advice})"
