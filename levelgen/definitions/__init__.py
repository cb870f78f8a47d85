"""Level definitions: one TOML file a language."""

from levelgen.definitions.model import Definition, GuessRules, Pin, Span, Tier
from levelgen.definitions.parse import load_definition

__all__ = ["Definition", "GuessRules", "Pin", "Span", "Tier", "load_definition"]
