"""Makes one atlas: sprites, then pages, then the text that describes them."""

from levelgen.art.atlas.sources import Source
from levelgen.art.atlas.sprites import Sprite, load_sprites
from levelgen.art.images import size_of
from levelgen.art.outputs import ArtFiles
from levelgen.art.packer import Position
from levelgen.art.pages import make_pages
from levelgen.art.specs import AtlasSpec
from levelgen.export.atlas import AtlasPage, Region, atlas_text
from levelgen.support.errors import LevelgenError


def make_atlas(spec: AtlasSpec, sources: list[Source]) -> ArtFiles:
    files, figures = {}, []
    for scale, sprites in zip(spec.scales, load_sprites(sources, spec), strict=True):
        may_turn = [spec.rotate and not sprite.patch for sprite in sprites]
        described = []
        for page in make_pages(spec, scale, [sprite.pixels for sprite in sprites], may_turn):
            if page.figures.file in files:
                raise LevelgenError(
                    f"{spec.origin}: two scales need the page {page.figures.file}. "
                    "Give them suffixes that do not end in a digit."
                )
            files[page.figures.file] = page.png
            figures.append(page.figures)
            regions = [
                _region(sprites[number], position) for number, position in page.positions.items()
            ]
            size = page.figures.width, page.figures.height
            described.append(AtlasPage(page.figures.file, size, ",".join(spec.filter), regions))
        files[f"{spec.name}{scale.suffix}.atlas"] = atlas_text(described).encode("ascii")
    return ArtFiles(files, figures, len(sources))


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
    )
