"""Digests of the source that a module's behaviour, or the whole package's, can depend on."""

import ast
import hashlib
import os
from functools import cache
from pathlib import Path

from levelgen.support.package import PACKAGE


@cache
def source_digest(source: Path) -> str:
    """Covers the file, and every module of this package that it imports, however indirectly."""
    files, pending = {source}, list(_imported(source))
    while pending:
        for file in set(_files(pending.pop())) - files:
            files.add(file)
            pending += _imported(file)
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in sorted(files))).hexdigest()


def _files(module: str) -> list[Path]:
    top, *parts = module.split(".")
    stem = PACKAGE.joinpath(*parts)
    options = (stem.with_suffix(".py"), stem / "__init__.py") if top == PACKAGE.name else ()
    return [file for file in options if file.is_file()]


@cache
def _imported(file: Path) -> list[str]:
    """Ruff forbids relative imports in the package, so every name here is whole."""
    modules = []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return modules


@cache
def package_digest() -> str:
    """Covers all the code and the schemas that a build can depend on."""
    digest = hashlib.sha256()
    for folder, inner, names in os.walk(PACKAGE):
        inner[:] = sorted(name for name in inner if not name.startswith("_"))
        for name in sorted(name for name in names if name.endswith((".py", ".json"))):
            digest.update(Path(folder, name).read_bytes() + b"\0")
    return digest.hexdigest()
