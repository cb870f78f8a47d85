"""Finds the variants that differ from their base where they should not."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from levelgen.export.level_file import level_name
from levelgen.model.fault import Fault
from levelgen.model.pack import NAMED_PACKS
from levelgen.support.errors import some_of
from levelgen.support.owned_folder import read_manifest


def variant_faults(folders: Iterable[Path]) -> Iterator[Fault]:
    """Compares the manifests' hashes. A variant whose base is not built beside it has no fault."""
    for folder in folders:
        variant = read_manifest(folder) or {}
        match variant:
            case {"base": str(name), "first": int(first), "last": int(last), "levels": int(count)}:
                parent = "data" if name == variant.get("language") else NAMED_PACKS
                base = read_manifest(folder.resolve().parents[1] / parent / name)
            case _:
                continue
        if base is None:
            continue
        differing = [
            number
            for number in range(1, count + 1)
            if not first <= number <= last
            and (file := level_name(number)) in base["files"]
            and base["files"][file] != variant["files"].get(file)
        ]
        if differing:
            yield Fault(
                "manifest",
                folder,
                f"differs from its base, {name}, in levels {some_of(differing)}.",
                remedy=f"levelgen build --lang {variant.get('language')}",
            )
