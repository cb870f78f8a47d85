"""Writes the games and packs as a Capacitor project, with its icons and its settings.json."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from levelgen.definitions.workspace import SETTINGS_NAME, Workspace
from levelgen.model.outcomes import AppResult
from levelgen.publish import editable_files
from levelgen.publish.edition import DEFAULT_VERSION, version_code, with_edition
from levelgen.publish.site import (
    SERVICE_WORKER,
    built_packs,
    intact_files,
    load_site,
    refuse_overlap,
    require_packs,
)
from levelgen.support.errors import FileError
from levelgen.support.locks import locked
from levelgen.support.owned_folder import owned_folder, read_manifest
from levelgen.support.package import bundled
from levelgen.support.progress import Progress
from levelgen.support.text_files import compact_json, write_whole

DENSITIES = {"mdpi": 1, "hdpi": 1.5, "xhdpi": 2, "xxhdpi": 3, "xxxhdpi": 4}
LAUNCHER_DP, ADAPTIVE_DP, NOTIFICATION_DP = 48, 108, 24
PLAY_ICON_SIDE = 512
SPLASH_SIDE = 16  # one colour, which the phone stretches


def icon_files(workspace: Workspace) -> dict[str, bytes]:
    # This loads Pillow.
    from levelgen.art.brand_pictures import (
        adaptive_icon,
        draw_icon,
        notification_icon,
        plain,
        png,
        round_icon,
        scaled,
    )

    background = workspace.brand.background
    icon = draw_icon(_icon_source(workspace), background)
    kinds = {
        "mipmap-{}/ic_launcher": (icon, LAUNCHER_DP),
        "mipmap-{}/ic_launcher_round": (round_icon(icon), LAUNCHER_DP),
        "mipmap-{}/ic_launcher_foreground": (adaptive_icon(icon), ADAPTIVE_DP),
        "drawable-{}/ic_notification": (notification_icon(), NOTIFICATION_DP),
    }
    files = {
        f"android/{name.format(density)}.png": png(scaled(picture, round(dp * factor)))
        for name, (picture, dp) in kinds.items()
        for density, factor in DENSITIES.items()
    }
    files["ios/AppIcon.appiconset/AppIcon-512@2x.png"] = png(icon)
    files["google-play-icon.png"] = png(scaled(icon, PLAY_ICON_SIDE).convert("RGBA"))
    # Each of these would otherwise show Capacitor's logo.
    splashes = [
        "android/drawable/splash.png",
        *(f"android/drawable-{way}-{d}/splash.png" for way in ("land", "port") for d in DENSITIES),
        *(f"ios/Splash.imageset/splash-2732x2732{n}.png" for n in ("", "-1", "-2")),
    ]
    files |= dict.fromkeys(splashes, png(plain(background, SPLASH_SIDE)))
    return {f"resources/{name}": data for name, data in files.items()}


def _icon_source(workspace: Workspace) -> Path:
    own = (workspace.own_runtime / name for name in ("art/icon-512.png", "art/icon.svg"))
    shipped = bundled("runtime/art/icon.svg")
    return workspace.brand.icon or next(filter(Path.is_file, own), shipped)


SETTINGS_FORMAT = 1
DEFAULT_MAX_GIFT = 1000  # ten bulbs: a mistyped or forged message cannot flood a purse
# Google's samples for Android, which show test adverts and earn nothing.
TEST_APP_ID = "ca-app-pub-3940256099942544~3347511713"
TEST_UNITS = {
    "rewarded": "ca-app-pub-3940256099942544/5224354917",
    "interstitial": "ca-app-pub-3940256099942544/1033173712",
}


def app_settings(workspace: Workspace, packs: Collection[str] | None = None) -> dict[str, Any]:
    brand, app = workspace.brand, workspace.app
    if not (brand.name and brand.id):
        raise FileError(
            workspace.root / SETTINGS_NAME,
            'an app needs a name and an id. Under [game], add name = "My Words" and '
            'id = "com.example.mywords". The stores never let an id change.',
        )
    gifts, content_url = app.get("gifts"), app.get("content_url")
    return {
        "format": SETTINGS_FORMAT,
        "id": brand.id,
        "name": brand.name,
        "version": app.get("version", DEFAULT_VERSION),
        "versionCode": version_code(workspace),
        "background": brand.background,
        "contentUrl": content_url and content_url.removesuffix("/") + "/",
        "adverts": _adverts(app["adverts"]) if "adverts" in app else None,
        "audience": app.get("audience") or _audience_of(workspace, packs),
        "products": _products(workspace),
        "gifts": None if gifts is None else {"maxCoins": gifts.get("max_coins", DEFAULT_MAX_GIFT)},
        "rating": app.get("rating", False),
    }


def _audience_of(workspace: Workspace, packs: Collection[str] | None) -> str:
    """AdMob's policy asks that an app with content for children says so in its requests."""
    names = built_packs(workspace.out) if packs is None else packs
    kinds = ((read_manifest(workspace.pack_folder(name)) or {}).get("kind") for name in names)
    return "children" if "kids" in kinds else "general"


def cautions(workspace: Workspace, settings: Mapping[str, Any]) -> Iterator[str]:
    """What is fine for a trial, and not for the store."""
    file, adverts = workspace.root / SETTINGS_NAME, settings["adverts"]
    if adverts and adverts["rewarded"] == TEST_UNITS["rewarded"]:
        yield f"{file}: app.adverts has no units of yours, so the app shows Google's test adverts."
    if "privacy" not in workspace.brand.links:
        yield f"{file}: game.links has no privacy link, which the stores require."
    if not adverts and any(product["removesAds"] for product in settings["products"]):
        yield f"{file}: a product removes adverts, and there is no [app.adverts]."


def _adverts(table: Mapping[str, str]) -> dict[str, str | None]:
    # Once a unit is real, one that is left out is off: a release must show no test adverts.
    units = table if table.keys() & TEST_UNITS.keys() else TEST_UNITS
    return {"appId": table.get("app_id", TEST_APP_ID), **{k: units.get(k) for k in TEST_UNITS}}


def _products(workspace: Workspace) -> list[dict[str, Any]]:
    products = [
        {
            "id": table["id"],
            "coins": table.get("coins", 0),
            "hints": table.get("hints", {}),
            "removesAds": table.get("removes_ads", False),
        }
        for table in workspace.app.get("product", ())
    ]
    uses = Counter(product["id"] for product in products)
    for product in products:
        file, place = workspace.root / SETTINGS_NAME, f"product {product['id']}"
        if uses[product["id"]] > 1:
            raise FileError(file, "is listed twice. Give each product its own id.", place)
        if not (product["coins"] or product["hints"] or product["removesAds"]):
            raise FileError(file, "gives nothing. Add coins, hints or removes_ads.", place)
    return products


TEMPLATE = Path(__file__).with_name("app_template")
WEB_FOLDER, SETTINGS_FILE, HOST_FILE = "www", "settings.json", "host.js"
LEVELS_A_BUNDLE = 100  # the template's src/files.js reads them, and says why they are bundled


def write_app(
    workspace: Workspace,
    folder: Path,
    packs: Collection[str] | None,
    force: bool,
    draft: bool,
    progress: Progress,
) -> AppResult:
    """All is read and checked before anything is written."""
    settings = app_settings(workspace, packs)
    refuse_overlap(folder, workspace.out, workspace.own_runtime)
    content = _web_files(workspace, packs, draft, progress)
    project = _template_files() | icon_files(workspace)
    with locked(folder, progress):
        offered = editable_files.claim(folder, force)
        with owned_folder(folder / WEB_FOLDER, force=force, progress=progress) as web:
            web.publish(content, {})
        text = json.dumps(settings, ensure_ascii=False, indent=2)
        write_whole(folder / SETTINGS_FILE, f"{text}\n".encode())
        edits = editable_files.update(folder, project, offered, force)
    for caution in cautions(workspace, settings):
        progress.note(caution)
    own_host = workspace.own_runtime / HOST_FILE
    if own_host.is_file() and not own_host.samefile(bundled("runtime") / HOST_FILE):
        progress.note(f"{own_host}: is for the web. The app's is {folder / 'src' / HOST_FILE}.")
    return AppResult(folder, *edits)


def _web_files(
    workspace: Workspace, packs: Collection[str] | None, draft: bool, progress: Progress
) -> dict[str, bytes]:
    out, scoreboard = workspace.out, workspace.app.get("scoreboard")
    require_packs(out, packs)
    site = load_site(
        out,
        scoreboard and scoreboard.removesuffix("/") + "/",
        workspace.own_runtime,
        preview=False,
        brand=workspace.brand,
        economy=workspace.economy,
        packs=packs,
        draft=draft,
        collect_url=workspace.collect_url,
    )
    exported = _with_levels_bundled(intact_files(site, out))
    site = with_edition(site, workspace, progress, record=not draft)
    # The app brings its own host, and the store updates it.
    left_out = (SERVICE_WORKER, HOST_FILE, "host/")
    runtime = {name: data for name, data in site.loaded.items() if not name.startswith(left_out)}
    return dict(sorted((runtime | exported).items()))


def _with_levels_bundled(files: Mapping[str, bytes]) -> dict[str, bytes]:
    others = {}
    bundles: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name, data in files.items():
        if match := re.fullmatch(r"(.+)/([0-9]+)", name):
            bundle = f"{match[1]}/{int(match[2]) // LEVELS_A_BUNDLE}.json"
            bundles[bundle][match[2]] = data.decode("latin-1")  # a character for each byte
        else:
            others[name] = data
    return others | {name: compact_json(levels).encode() for name, levels in bundles.items()}


def _template_files() -> dict[str, bytes]:
    paths = (path for path in sorted(TEMPLATE.rglob("[!.]*")) if path.is_file())
    files = {path.relative_to(TEMPLATE).as_posix(): path.read_bytes() for path in paths}
    # Under its real name it would apply to levelgen's own repository.
    files[".gitignore"] = files.pop("gitignore")
    files["src/host-types.js"] = (bundled("runtime") / HOST_FILE).read_bytes()
    return files
