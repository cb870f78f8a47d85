"""Turns the [game] and [app] tables into the settings.json that the app's code reads."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from levelgen.definitions.workspace import SETTINGS_NAME, Workspace
from levelgen.support.errors import FileError

SETTINGS_FORMAT = 1
DEFAULT_VERSION = "1.0.0"
DEFAULT_MAX_GIFT = 1000  # ten bulbs: a mistyped or forged message cannot flood a purse
# Google's samples for Android, which show test adverts and earn nothing.
TEST_APP_ID = "ca-app-pub-3940256099942544~3347511713"
TEST_UNITS = {
    "rewarded": "ca-app-pub-3940256099942544/5224354917",
    "interstitial": "ca-app-pub-3940256099942544/1033173712",
}


def app_settings(workspace: Workspace) -> dict[str, Any]:
    brand, app = workspace.brand, workspace.app
    if not (brand.name and brand.id):
        raise FileError(
            workspace.root / SETTINGS_NAME,
            'an app needs a name and an id. Under [game], add name = "My Words" and '
            'id = "com.example.mywords". The stores never let an id change.',
        )
    version = app.get("version", DEFAULT_VERSION)
    major, minor, patch = map(int, version.split("."))
    gifts = app.get("gifts")
    return {
        "format": SETTINGS_FORMAT,
        "id": brand.id,
        "name": brand.name,
        "version": version,
        "versionCode": (major * 1000 + minor) * 1000 + patch,
        "background": brand.background,
        "adverts": _adverts(app["adverts"]) if "adverts" in app else None,
        "products": _products(workspace),
        "gifts": None if gifts is None else {"maxCoins": gifts.get("max_coins", DEFAULT_MAX_GIFT)},
        "rating": app.get("rating", False),
    }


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
