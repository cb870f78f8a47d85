"""Puts a studio's name, colours, logo, icon and links into a site's files."""

import base64
import html
import json
import re
from collections.abc import Mapping
from typing import Any

from levelgen.model.brand import Brand
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import decode

LOGO_FILE = "art/logo.png"
PAGE, WEB_MANIFEST, STYLES = "index.html", "manifest.webmanifest", "shell/base.css"
CSS_VARIABLES = {"background": "ink-dark", "text": "ink", "accent": "gold", "trail": "coral"}
WEB_ICON_SIDES = (192, 512)


def brand_facts(brand: Brand) -> dict[str, Any]:
    """What site.json tells the games."""
    facts = {"name": brand.name, "logo": brand.logo and LOGO_FILE, "links": dict(brand.links)}
    given = {key: value for key, value in facts.items() if value}
    return {"game": given} if given else {}


def branded_files(brand: Brand, runtime: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files that take the place of the runtime's, be they shipped or the studio's own."""
    files = _pictures(brand) if brand.logo or brand.icon else {}
    if brand.name or "background" in brand.colours:
        files[PAGE] = _page(brand, decode(runtime[PAGE], f"runtime/{PAGE}")).encode()
        files[WEB_MANIFEST] = _web_manifest(brand, runtime[WEB_MANIFEST]).encode()
    if brand.colours:
        rules = "".join(f"  --{CSS_VARIABLES[use]}: {c};\n" for use, c in brand.colours.items())
        styles = decode(runtime[STYLES], f"runtime/{STYLES}")
        files[STYLES] = f"{styles}\n:root {{\n{rules}}}\n".encode()
    return files


def _page(brand: Brand, page: str) -> str:
    if name := brand.name:
        title = f"<title>{html.escape(name)}</title>"
        page = re.sub(r"<title>.*?</title>", lambda _: title, page, count=1, flags=re.DOTALL)
    if colour := brand.colours.get("background"):
        page = re.sub(r'(name="theme-color" content=")[^"]*', rf"\g<1>{colour}", page)
    return page


def _web_manifest(brand: Brand, data: bytes) -> str:
    source, colour = f"runtime/{WEB_MANIFEST}", brand.colours.get("background")
    own = {"name": brand.name, "short_name": brand.name}
    own |= {"background_color": colour, "theme_color": colour}
    try:
        manifest = json.loads(decode(data, source)) | {key: v for key, v in own.items() if v}
    except (ValueError, TypeError) as error:
        raise LevelgenError(f"{source}: is not a JSON object: {error}.") from error
    return json.dumps(manifest, ensure_ascii=False, indent=2) + "\n"


def _pictures(brand: Brand) -> dict[str, bytes]:
    from levelgen.art.brand_pictures import draw_icon, draw_logo, png, scaled  # loads Pillow

    files = {LOGO_FILE: draw_logo(brand.logo)} if brand.logo else {}
    if brand.icon:
        icon = draw_icon(brand.icon, brand.background)
        files |= {f"art/icon-{side}.png": png(scaled(icon, side)) for side in WEB_ICON_SIDES}
        # The page names an SVG for its tab, and a studio's own page may too.
        embedded = base64.b64encode(files["art/icon-192.png"]).decode()
        files["art/icon.svg"] = (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
            f'<image width="1" height="1" href="data:image/png;base64,{embedded}"/></svg>'
        ).encode()
    return files
