"""Page area against the sprites' own area, and the time for 2,000 sprites against 200.

Run with `python -m benchmarks.atlas`.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from levelgen.art import ArtResult, build_chosen_art
from levelgen.definitions.workspace import Workspace
from levelgen.support.package import bundled

FEW, MANY = 200, 2_000
SHIPPED = ("board", "ui", "items", "effects")
SETTINGS = {
    "defaults": "",
    "free size": "power_of_two = false",
    "free, trim, rotate": "power_of_two = false\ntrim = true\nrotate = true",
    "free, no padding": "power_of_two = false\npadding = 0",
}


def draw_sprites(folder: Path, count: int) -> None:
    """Ellipses of seeded sizes and colours. As in a game, most are small and a few are large."""
    folder.mkdir()
    random = np.random.RandomState(1)  # the generator whose stream NumPy keeps fixed
    for number in range(count):
        width, height = (int(side) + 4 for side in random.lognormal(3.7, 0.6, 2).clip(4, 400))
        fill, outline = (tuple(colour) for colour in random.randint(0, 256, (2, 3)).tolist())
        image = Image.new("RGBA", (width, height))
        ImageDraw.Draw(image).ellipse((0, 0, width - 1, height - 1), fill, outline, width=2)
        image.save(folder / f"sprite_{number}.png")


def pack(sprites: Path, settings: str, out: Path) -> tuple[ArtResult, float]:
    """The atlas, and the processor time that the whole job took."""
    spec = out.with_suffix(".toml")
    spec.write_text(f"format = 1\n[atlas]\nsources = ['{sprites}']\n{settings}\n", encoding="utf-8")
    started = time.process_time()
    (result,) = build_chosen_art(Workspace.find(out.parent, out=out), [spec])
    return result, time.process_time() - started


def page_area(result: ArtResult) -> int:
    return sum(page.width * page.height for page in result.pages)


def report_areas(folders: dict[str, Path], scratch: Path) -> None:
    print("Page area / the untrimmed sprites' area, at scale 1")
    print(f"{'':14}" + "".join(f"{name:>20}" for name in SETTINGS))
    for row, (name, folder) in enumerate(folders.items()):
        results = [
            pack(folder, f"scales = {{ hdr = 1 }}\n{settings}", scratch / f"area{row}{column}")[0]
            for column, settings in enumerate(SETTINGS.values())
        ]
        own_area = sum(page.used for page in results[0].pages)
        print(f"{name:14}" + "".join(f"{page_area(result) / own_area:20.3f}" for result in results))


def report_times(few: Path, many: Path, scratch: Path) -> None:
    print("\nProcessor seconds, from the files to three compressed scales")
    print(f"{'':14}{FEW:>8,}{MANY:>8,}{'ratio':>8}{f'{MANY:,} unchanged':>18}")
    for row, name in enumerate(("defaults", "free size")):
        _, short = pack(few, SETTINGS[name], scratch / f"few{row}")
        _, long = pack(many, SETTINGS[name], scratch / f"many{row}")
        _, again = pack(many, SETTINGS[name], scratch / f"many{row}")
        print(f"{name:14}{short:8.2f}{long:8.2f}{long / short:8.1f}{again:18.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        drawn = {f"{count:,} sprites": scratch / f"sprites{count}" for count in (FEW, MANY)}
        few, many = drawn.values()
        draw_sprites(few, FEW)
        draw_sprites(many, MANY)
        shipped = {atlas: bundled("atlas_specs") / "art" / atlas for atlas in SHIPPED}
        report_areas(shipped | drawn, scratch)
        report_times(few, many, scratch)


if __name__ == "__main__":
    main()
