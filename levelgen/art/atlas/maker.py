"""Makes one atlas: sprites, then pages, then the files that describe them."""

from collections.abc import Sequence
from dataclasses import replace

from levelgen.art.atlas.sources import Source
from levelgen.art.atlas.sprites import Sprite, load_sprites
from levelgen.art.images import size_of
from levelgen.art.outputs import ArtFiles
from levelgen.art.packer import Position
from levelgen.art.pages import Page, lay_out_pages
from levelgen.art.specs import AtlasSpec, Packing, Scale
from levelgen.export.atlas import AtlasPage, Region, atlas_text
from levelgen.export.atlas_json import atlas_json_files
from levelgen.support.errors import LevelgenError

Sheets = list[tuple[Page, AtlasPage]]  # Each page comes with its description.


def make_atlas(spec: AtlasSpec, sources: list[Source]) -> ArtFiles:
    files: dict[str, bytes] = {}
    figures, notes = [], []
    for scale, sprites in zip(spec.scales, load_sprites(sources, spec), strict=True):
        sheets = _sheets(spec, scale, sprites)
        of_scale = _files(spec, scale, sheets)
        if shared := sorted(of_scale.keys() & files.keys()):
            raise LevelgenError(
                f"{spec.origin}: two scales need the page {shared[0]}. "
                "Give them suffixes that do not end in a digit."
            )
        files |= of_scale
        figures += [page.figures for page, _ in sheets]
        notes += [note for sprite in sprites for note in sprite.notes]
    return ArtFiles(files, figures, len(sources), list(dict.fromkeys(notes)))


def _sheets(spec: AtlasSpec, scale: Scale, sprites: Sequence[Sprite]) -> Sheets:
    """Sprites whose folder has settings of its own get pages of their own."""
    groups: dict[Packing, list[Sprite]] = {}
    for sprite in sprites:
        groups.setdefault(sprite.source.packing, []).append(sprite)
    sheets: Sheets = []
    for packing, group in groups.items():
        pictures = [sprite.pixels for sprite in group]
        may_turn = [packing.rotate and not sprite.patch for sprite in group]
        first = len(sheets) + 1
        for page in lay_out_pages(spec, scale, packing.pages, pictures, may_turn, first=first):
            regions = [_region(group[at], position) for at, position in page.positions.items()]
            size = page.figures.width, page.figures.height
            filters = ",".join(packing.filter)
            sheets.append((page, AtlasPage(page.figures.file, size, filters, regions)))
    return sheets


def _files(spec: AtlasSpec, scale: Scale, sheets: Sheets) -> dict[str, bytes]:
    files = {}
    if "libgdx" in spec.formats:
        files = {described.file: page.png() for page, described in sheets}
        text = atlas_text(described for _, described in sheets)
        files[f"{spec.name}{scale.suffix}.atlas"] = text.encode("ascii")
    if "json" in spec.formats:
        stems, pages = [], []
        for page, described in sheets:
            stems.append(described.file.removesuffix(".png"))
            # The formats turn sprites in opposite ways, so they cannot share a page that has any.
            if described.file in files and any(region.rotate for region in described.regions):
                described = replace(described, file=f"{stems[-1]}-json.png")
            if described.file not in files:
                files[described.file] = page.png(clockwise=True)
            pages.append(described)
        files |= atlas_json_files(pages, stems, scale.factor)
    return files


def _region(sprite: Sprite, position: Position) -> Region:
    return Region(
        name=sprite.source.name,
        rotate=position.turned,
        xy=(position.x, position.y),
        size=size_of(sprite.pixels),
        split=sprite.patch.split if sprite.patch else None,
        pad=sprite.patch.pad if sprite.patch else None,
        orig=sprite.original,
        offset=sprite.offset,
        index=sprite.source.index,
        full_name=sprite.source.full_name,
    )
