"""The dictionaries that a definitions file can name as `meanings`, and what is unfit in each."""

import re
from dataclasses import dataclass
from pathlib import Path

ENGLISH_ORDER = Path(__file__).with_name("english_sense_order.txt")


@dataclass(frozen=True)
class Source:
    """A synset is unfit if its line holds one of `unfit_marks` or its gloss has `unfit_gloss`.

    One with `aside_gloss` is shown only as a word's first sense. Further down, a sense about
    a kind of person, sex or drugs is mostly unmarked slang or an insult.
    """

    file: str
    credit: str
    unfit_marks: tuple[str, ...]
    unfit_gloss: re.Pattern[str]
    aside_gloss: re.Pattern[str]
    order_file: Path | None = None

    def sense_orders(self) -> dict[str, list[str]]:
        """The synsets to show for each word that the file lists, the everyday one first."""
        lines = self.order_file.read_text("utf-8").splitlines() if self.order_file else []
        rows = (line.split() for line in lines if not line.startswith("#"))
        return {word: synsets for word, *synsets in rows}


_UNFIT_USAGES = {
    "trade name": "06858649",
    "trademark": "06864792",
    "slang": "07171981",
    "disparagement": "06730109",
    "obscenity": "07139048",
    "ethnic slur": "06731706",
}

SOURCES = {
    "wordnet": Source(
        file="english_wordnet_version_31.xml",
        credit="WordNet 3.1, © Princeton University",
        unfit_marks=tuple(f"{n}-n<TYPE>DOMAIN_USAGE" for n in _UNFIT_USAGES.values()),
        unfit_gloss=re.compile(
            r"\b(slang\)|slang (for|term)|(offensive|obscene|vulgar|derogatory|disparaging"
            r"|pejorative|uncomplimentary|street) (terms?|names?|words?|slang)\b|ethnic slur"
            r"|sexual(ly)? (intercourse|activit|attract|arous|excit|promisc|relations|partner"
            r"|desir|stimul|unrestr|act\b|pleasure|gratif|immoral|advances)|have sex\b|copulat"
            r"|prostitut|promiscuous|homosexual|masturbat|orgasm|penis|genitals?\b|erotic"
            r"|(spiteful|unattractive|ugly|unpleasant|malicious|dirty|attractive) (\w+ ){0,3}"
            r"(woman|girl)|subnormal|retarded|effeminate|negro)",
            re.IGNORECASE,
        ),
        aside_gloss=re.compile(
            r"informal|colloquial|\bsexual|\bdrugs?\b|marijuana|cocaine|heroin\b|buttocks"
            r"|^(someone|a person) (who|regarded)"
            r"|^an? ([\w-]+ ){1,5}(person|woman|man|girl|fellow)\b"
        ),
        # This copy of WordNet has lost the order of each word's senses.
        order_file=ENGLISH_ORDER,
    ),
    "kenet": Source(
        file="turkish_wordnet.xml",
        credit="KeNet (Türkçe WordNet), Starlang",
        unfit_marks=(),
        # KeNet does not mark slang, so this goes by what the glosses say.
        unfit_gloss=re.compile(
            r"\b(argo(da)?\b|sövgü|hakaret (sözü|olarak|için|yollu)|küfür sözü"
            r"|cinsel (ilişki|zevk|birleş|istek|isteğ|doyum|arzu|çekici|yönden|bakımdan)"
            r"|e[şs]cinsel|eş cinsel|fuhuş|fahişe|hayat kadını|erkeklik organı|dişilik organı"
            r"|(ahlaksız|kötü yola düşmüş|hafifmeşrep|oynak) kadın|ırzına|hint kenevirinden)",
            re.IGNORECASE,
        ),
        aside_gloss=re.compile(
            r"\b(kimse|kişi|kadın|kız|erkek|öğrenci|söz|sözü)\)?(,|;|$)"
            r"|cinsel|aptal|budala|uyuşturucu|dışkı",
            re.IGNORECASE,
        ),
    ),
}
