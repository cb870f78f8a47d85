"""Texture atlases and bitmap fonts. The image libraries load only when something is drawn."""

from levelgen.art.build import build_art, build_chosen_art
from levelgen.art.outputs import ArtResult

__all__ = ["ArtResult", "build_art", "build_chosen_art"]
