"""The designer's TOML files: the workspace's settings, and each language's definitions."""

from levelgen.definitions.language import load_definition
from levelgen.definitions.rules import Definition, GuessRules, PackRules, Pin, Span, Tier

__all__ = ["Definition", "GuessRules", "PackRules", "Pin", "Span", "Tier", "load_definition"]
