"""How a language is written. Its words and their ids are its `Lexicon`."""

from dataclasses import dataclass

from levelgen.model.alphabet import Alphabet


@dataclass(frozen=True)
class Language:
    """`dictionary` is a web address for looking words up; `meanings` names an optional WordNet."""

    code: str
    name: str
    alphabet: Alphabet
    code_page: str
    keyboard: tuple[str, ...]
    dictionary: str | None = None
    meanings: str | None = None
