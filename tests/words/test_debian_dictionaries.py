"""`language new` on Debian's dictionaries, judged by Hunspell itself."""

import os
import random
import subprocess
from pathlib import Path

import pytest
import wordfreq

from levelgen.words.importing.hunspell import read_dictionary
from levelgen.words.starting.alphabet import Customs
from levelgen.words.starting.source import draft_language

DICTIONARIES = Path("/usr/share/hunspell")


def accepted(name, words):
    judged = subprocess.run(
        ["hunspell", "-i", "utf-8", "-d", DICTIONARIES / name, "-G"],
        input="\n".join(words),
        encoding="utf-8",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
        check=True,
    )
    return set(judged.stdout.split())


@pytest.mark.parametrize(
    ("name", "nouns", "forms"),
    [
        ("fr_FR", "MAISON CHAT EAU TABLE PORTE LIVRE", "MAISONS SONT AVAIT"),
        ("id_ID", "RUMAH KUCING AIR MEJA PINTU BUKU", "MEMBUAT"),
        ("it_IT", "CASA GATTO ACQUA TAVOLO PORTA LIBRO", "GATTI SONO AVEVA"),
    ],
)
def test_the_commonest_words_are_kept_and_everyday_nouns_are_for_boards(name, nouns, forms):
    code = name[:2]
    draft = draft_language(code, Customs.of(code), DICTIONARIES / f"{name}.dic", None)
    table, capitals = draft.table, draft.language.alphabet.capitals
    scores = {table.cell(row, "word"): int(table.cell(row, "score")) for row in table.rows}
    commonest = (word for word in wordfreq.top_n_list(code, 1000) if word.isalpha())
    wanted = accepted(name, [word for word in commonest if 3 <= len(capitals(word)) <= 8])
    assert len(wanted) > 700
    assert sum(capitals(word) in scores for word in wanted) >= 0.97 * len(wanted)
    assert [word for word in nouns.split() if scores[word] not in (1, 2)] == []
    assert [word for word in forms.split() if scores[word] != 0] == []


def test_circumfix_rules_make_only_forms_that_hunspell_accepts():
    dic = DICTIONARIES / "id_ID.dic"
    headwords = read_dictionary(dic, dic.with_suffix(".aff"), 8).headwords
    forms = sorted({form for headword in headwords.values() for form in headword.forms})
    sample = random.Random(1).sample(forms, 3000)
    assert set(sample) == accepted("id_ID", sample)
