"""Puts the page's sources and the content into one file that can reach nothing else."""

import base64
import hashlib
import re
from pathlib import Path
from string import Template

from levelgen.review.report.content import Json
from levelgen.support.text_files import compact_json
from levelgen.support.version import VERSION

PAGE = Path(__file__).parent / "page"
_IMPORT = re.compile(r'^import [^;]* from "\./([\w.]+)";\n', re.MULTILINE)


def whole_page(contents: list[Json]) -> str:
    script = "\n".join(_modules("main.js", {}).values())
    style = _source("report.css") + _source("charts.css")
    return Template(_source("report.html")).substitute(
        policy=f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
        f"script-src {_hash(script)}",
        style=f"<style>{style}</style>",
        content=f'<script id="content" type="application/json">{_as_script(contents)}</script>',
        script=f'<script type="module">{script}</script>',
        version=VERSION,
    )


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """Each module after those it imports. They share one scope, so top-level names must differ."""
    if name not in found:
        source = _source(name)
        for imported in _IMPORT.findall(source):
            _modules(imported, found)
        found[name] = _IMPORT.sub("", source)
    return found


def _source(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _as_script(contents: list[Json]) -> str:
    """With no `<`, no word can end the element. A lone surrogate is written as its escape."""
    text = compact_json(contents)
    return text.replace("<", "\\u003c").encode(errors="backslashreplace").decode()
