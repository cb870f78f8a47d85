"""Puts the page's sources and its data into one file, which may load nothing else."""

import base64
import hashlib
from pathlib import Path
from string import Template

from levelgen.review.report.content import Json
from levelgen.support.text_files import compact_json
from levelgen.support.version import VERSION

PAGE = Path(__file__).parent / "page"


def whole_page(contents: list[Json]) -> str:
    """The scripts stay ES modules. An import map gives each one's text as a `data:` URL."""
    modules = {f"report/{path.name}": _module_url(path.name) for path in sorted(PAGE.glob("*.js"))}
    import_map, start = compact_json({"imports": modules}), 'import "report/main.js";'
    style = _source("report.css") + _source("charts.css")
    return Template(_source("report.html")).substitute(
        policy=f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
        f"script-src data: {_hash(import_map)} {_hash(start)}",
        style=f"<style>{style}</style>",
        content=f'<script id="content" type="application/json">{_as_script(contents)}</script>',
        script=f'<script type="importmap">{import_map}</script>'
        f'<script type="module">{start}</script>',
        version=VERSION,
    )


def _module_url(name: str) -> str:
    """A `data:` URL has no folder, so a module names its neighbours as the import map does."""
    source = _source(name).replace(' from "./', ' from "report/')
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(source.encode()).decode()}"


def _source(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _as_script(contents: list[Json]) -> str:
    """Escapes `<`, so that no word can close the script element, and any lone surrogate."""
    text = compact_json(contents)
    return text.replace("<", "\\u003c").encode(errors="backslashreplace").decode()
