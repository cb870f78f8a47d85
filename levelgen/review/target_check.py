"""Finds the faults that matter only to an existing libGDX game."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from levelgen.export.atlas import NO_INDEX, Region, read_atlas
from levelgen.export.level_file import LEVELS_FOLDER
from levelgen.export.pack_folder import PackFolder, is_pack_folder
from levelgen.model.fault import Fault
from levelgen.model.level import Level
from levelgen.model.target import STRINGS_FILE, Target, excesses
from levelgen.review.art_check import MAX_TEXT_BYTES
from levelgen.support.errors import LevelgenError, counted
from levelgen.support.text_files import read_text

# The game asks for howtoplay_1, howtoplay_2... by their whole names.
HELP_REGION = "howtoplay"


def target_faults(
    folder: Path, packs: Mapping[Path, Mapping[int, Level]], target: Target
) -> Iterator[Fault]:
    """`packs` has the readable levels of each pack in `folder`."""
    # The game knows only data/<lang>, and never opens a named pack.
    languages = {
        pack.resolve().name: pack for pack in packs if pack.resolve().parent.name != "packs"
    }
    for code, pack in languages.items():
        yield from _pack_faults(pack, packs[pack], target.levels.get(code))
    if not is_pack_folder(folder):
        for code in sorted(target.levels.keys() - languages.keys()):
            yield Fault("target", folder, f"has no pack for {code}, which has a level count.")
    if assets := _assets_folder(folder):
        yield from _region_faults(assets, list(languages))


def _pack_faults(pack: Path, levels: Mapping[int, Level], expected: int | None) -> Iterator[Fault]:
    files = PackFolder(pack)
    for number, level in levels.items():
        if found := "; ".join(excesses(level)):
            yield Fault("target", files.level_path(number), f"{found}.", f"level {number}", number)
    with suppress(LevelgenError):  # already among the faults
        if expected is not None and (count := len(files.numbers)) != expected:
            result = "crashes after the last" if count < expected else "never reaches the rest"
            yield Fault(
                "target",
                pack / LEVELS_FOLDER,
                f"has {counted(count, 'level')}, and the game expects {expected:,}, so it "
                f"{result}. Set the count in its GameConfig to {count}.",
            )
    if not (pack / STRINGS_FILE).is_file():
        advice = "Copy the game's own file here, or translate another language's."
        yield Fault("target", pack / STRINGS_FILE, f"is missing, so the game crashes. {advice}")


def _assets_folder(folder: Path) -> Path | None:
    """Finds the folder with the atlases. A pack that lies outside any data/ folder has none."""
    place = folder.resolve()
    if is_pack_folder(folder):
        return place.parents[1] if place.parent.name == "data" else None
    return place.parent if place.name == "data" else folder


def _region_faults(assets: Path, languages: list[str]) -> Iterator[Fault]:
    # An atlas that lacks at one scale what it has at another is a fault with any target.
    names = set()
    for path, regions in _atlases(assets):
        names |= {region.name for region in regions}
        if any(region.name == HELP_REGION and region.index != NO_INDEX for region in regions):
            yield Fault(
                "target",
                path,
                f"has the region {HELP_REGION!r} with an index, and the game asks for "
                f"'{HELP_REGION}_1'. Pack it with use_indexes = false.",
            )
    for code in languages:
        for name, use in ((code, "flag"), (f"level_clear_{code}", "picture for a level's end")):
            if name not in names:
                yield Fault(
                    "target",
                    assets,
                    f"no atlas has the region {name!r}, the language's {use}, so the game "
                    f"crashes. Add {name}.png to the sprites.",
                )


def _atlases(assets: Path) -> Iterator[tuple[Path, list[Region]]]:
    for path in sorted([*assets.glob("*.atlas"), *assets.glob("textures/**/*.atlas")]):
        with suppress(LevelgenError):  # its regions then count as missing
            pages = read_atlas(read_text(path, MAX_TEXT_BYTES, "latin-1"), path)
            yield path, [region for page in pages for region in page.regions]
