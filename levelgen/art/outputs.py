"""The files of an atlas or a font, and the figures that a build reports of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from levelgen.support.errors import counted


@dataclass(frozen=True)
class PageFigures:
    file: str
    width: int
    height: int
    used: int  # pixels under sprites, counting a shared one once

    @property
    def occupancy(self) -> float:
        return self.used / (self.width * self.height)


@dataclass(frozen=True)
class ArtFiles:
    """The files of one atlas or font, at all its scales."""

    files: dict[str, bytes]
    pages: list[PageFigures]
    count: int  # sprites or glyphs
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class ArtResult:
    folder: str  # textures or fonts
    name: str
    count: int
    pages: tuple[PageFigures, ...]
    unchanged: bool

    def summary(self) -> str:
        count = counted(self.count, "glyph" if self.folder == "fonts" else "sprite")
        pages = ", ".join(
            f"{page.file.removeprefix(f'{self.name}_').removesuffix('.png')} "
            f"{page.width}x{page.height} {page.occupancy:.0%} full"
            for page in self.pages
        )
        if self.unchanged:
            count += ", unchanged"
        return f"{self.folder}/{self.name}: {count}; {pages}"
