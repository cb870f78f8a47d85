"""The icons and launch screens, under the names that Capacitor's native projects give them."""

from pathlib import Path

from levelgen.art.brand_pictures import adaptive_icon, draw_icon, plain, png, round_icon, scaled
from levelgen.definitions.workspace import Workspace
from levelgen.support.package import bundled

DENSITIES = {"mdpi": 1, "hdpi": 1.5, "xhdpi": 2, "xxhdpi": 3, "xxxhdpi": 4}
LAUNCHER_DP, ADAPTIVE_DP = 48, 108
PLAY_ICON_SIDE = 512
SPLASH_SIDE = 16  # one colour, which the phone stretches


def icon_files(workspace: Workspace) -> dict[str, bytes]:
    background = workspace.brand.background
    icon = draw_icon(_icon_source(workspace), background)
    kinds = {
        "ic_launcher": (icon, LAUNCHER_DP),
        "ic_launcher_round": (round_icon(icon), LAUNCHER_DP),
        "ic_launcher_foreground": (adaptive_icon(icon), ADAPTIVE_DP),
    }
    files = {
        f"android/mipmap-{density}/{name}.png": png(scaled(picture, round(dp * factor)))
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
