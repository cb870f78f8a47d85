"""What makes the games a studio's own: the [game] table of levelgen.toml."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SHIPPED_BACKGROUND = "#261a3a"


@dataclass(frozen=True)
class Brand:
    """Whatever is left out stays as the runtime has it."""

    name: str | None = None
    id: str | None = None
    logo: Path | None = None
    icon: Path | None = None
    colours: Mapping[str, str] = field(default_factory=dict)
    links: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, table: dict[str, Any], root: Path) -> "Brand":
        return cls(**table | {key: root / table[key] for key in ("logo", "icon") if key in table})

    @property
    def background(self) -> str:
        return self.colours.get("background", SHIPPED_BACKGROUND)


NO_BRAND = Brand()
