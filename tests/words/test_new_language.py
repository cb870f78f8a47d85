"""`language new` on small made-up dictionaries, and the review of its words."""

import csv
import json
import shutil
import sys

import pytest

from levelgen import LevelgenError, Project
from levelgen.definitions import load_definition
from levelgen.words.importing.table import read_table
from levelgen.words.starting import source
from levelgen.words.starting.alphabet import Customs
from levelgen.words.starting.source import draft_language
from tests.words.desk import query

AFF = """SET ISO8859-1
NOSUGGEST !
FORBIDDENWORD *
ONLYINCOMPOUND c
NEEDAFFIX n
SFX S Y 2
SFX S 0 s [^z]
SFX S 0 es z
SFX G Y 1
SFX G o a/S o
PFX R Y 1
PFX R 0 re .
"""
DIC = """15
gato/SG
maçã/S
luz/S
toque/SR
Lisboa
ONU
etc.
kmh
porcaria/!S
gatu/*
luso/c
guarda-sol
menino/nG
rui\t[CAT=np]
gatinho st:gato
"""


@pytest.fixture(autouse=True)
def without_wordfreq_or_lemmas(monkeypatch):
    monkeypatch.setattr(source, "lemmas_for", lambda *_: None)
    monkeypatch.setitem(sys.modules, "wordfreq", None)


def drafted(folder, code, name="a.dic", keyboard=None, with_filter=False, **files):
    for file, content in files.items():
        data = content.encode() if isinstance(content, str) else content
        (folder / file.replace("_", ".")).write_bytes(data)
    counts = folder / "counts.txt" if "counts_txt" in files else None
    draft = draft_language(code, Customs.of(code, keyboard), folder / name, counts)
    table, capitals = draft.table, draft.language.alphabet.capitals
    cells = ([table.cell(row, c) for c in ("word", "score", "family")] for row in table.rows)
    words = {capitals(word): (int(score), family) for word, score, family in cells}
    return draft, {word: facts for word, facts in words.items() if facts[0] >= 0 or with_filter}


def test_headwords_are_for_boards_their_forms_are_bonus_and_the_rest_is_left_out(tmp_path):
    draft, words = drafted(tmp_path, "pt-BR", a_aff=AFF, a_dic=DIC.encode("latin-1"))
    on_boards = {word for word, (score, _) in words.items() if score}
    assert on_boards == {"GATO", "MACA", "LUZ", "TOQUE", "MENINA"}
    assert {word: family for word, (score, family) in words.items() if not score} == {
        **dict.fromkeys(["GATOS", "GATA", "GATAS", "GATINHO"], "GATO"),
        **dict.fromkeys(["TOQUES", "RETOQUE", "RETOQUES"], "TOQUE"),
        "MACAS": "MACA",
        "LUZES": "LUZ",
        "MENINAS": "MENINA",
    }
    assert draft.table.notes[0].startswith("Left out: 2 names; 3 abbreviations; 2 forbidden")
    assert "there are no frequencies" in draft.table.notes[1]


@pytest.mark.parametrize(
    "counts",
    [
        "toque 900\ntoques 90\ngato 50\ngatos 5\nmaçã 2\n",
        "rank;word;count\n1;Toque;9.000\n2;toques;900\n3;gato;500\n4;gatos;50\n5;maçã;20\n",
        "word,zipf\nmaçã,2.1\ntoque,5.5\ntoques,4\ngato,4.2\ngatos,3\n",
        "toque\ngato\ntoques\nmaçã\ngatos\n",
    ],
)
def test_frequencies_in_any_unit_give_the_scores(tmp_path, counts):
    _, words = drafted(tmp_path, "pt", a_aff=AFF, a_dic=DIC, counts_txt=counts)
    assert [words[word][0] for word in ("TOQUE", "GATO", "MACA", "LUZ")] == [1, 2, 2, 0]


def test_german_nouns_are_told_from_names_by_their_endings(tmp_path):
    aff = "SET UTF-8\nONLYINCOMPOUND o\nSFX S Y 1\nSFX S 0 s .\nSFX N Y 1\nSFX N 0 n .\n"
    dic = "5\nStraße/N\nKäse/SN\nAnna/S\nBonn/S\nbonn/o\nNSA\n"
    draft, words = drafted(tmp_path, "de", a_aff=aff, a_dic=dic)
    assert {word for word, (score, _) in words.items() if score} == {"STRASSE", "KÄSE"}
    assert "ANNA" not in words
    assert draft.language.keyboard[0] == "QWERTZUIOPÜ"


def test_a_list_keeps_its_own_scores_and_loses_its_names(tmp_path):
    listed = "word,score\nrijst,\nAmsterdam,\nKLM,\ncafé,\nPasen,3\n"
    _, words = drafted(tmp_path, "nl", "a.csv", a_csv=listed)
    assert words.keys() == {"RĲST", "CAFE", "PASEN"}
    assert words["PASEN"][0] == 3


def test_an_unknown_language_gets_the_letters_that_its_words_use(tmp_path):
    listed = "\n".join(["ŝipo", "ĉevalo", "kafé", *(f"sa{'i' * n}" for n in range(1, 300))])
    listed += "\nŝalo"
    language = drafted(tmp_path, "eo", "a.txt", a_txt=listed)[0].language
    assert language.alphabet.upper == "AĈEFIKLOPSŜV"
    assert language.alphabet.word("ĉapé") == "ĈAPE"
    assert language.keyboard == ("EIOP", "ASFKL", "V", "ĈŜ")
    chosen = drafted(tmp_path, "eo", "a.txt", "ŜĈS aeiolpv")[0].language
    assert (chosen.alphabet.upper, chosen.keyboard[0]) == ("AĈEILOPSŜV", "ŜĈS")


def test_a_headword_that_an_empty_affix_makes_is_a_headword(tmp_path):
    aff = "SET UTF-8\nFLAG long\nNEEDAFFIX ()\nSFX X. Y 2\nSFX X. 0 0 .\nSFX X. 0 x .\n"
    _, words = drafted(tmp_path, "fr", a_aff=aff, a_dic="2\nbateau/X.()\nfeu/X.()\n")
    assert {word: (score > 0, family) for word, (score, family) in words.items()} == {
        "BATEAU": (True, "BATEAU"),
        "BATEAUX": (False, "BATEAU"),
        "FEU": (True, "FEU"),
        "FEUX": (False, "FEU"),
    }
    assert [row.cells for row in read_table(tmp_path / "a.dic", "fr", None).rows] == [
        ["bateau"],
        ["feu"],
    ]


def test_each_half_of_a_circumfix_needs_the_other(tmp_path):
    aff = "SET UTF-8\nCIRCUMFIX X\nPFX K Y 1\nPFX K 0 ke/X .\nSFX A Y 1\nSFX A 0 an/XKM .\n"
    aff += "SFX M Y 1\nSFX M 0 mu .\n"
    _, words = drafted(tmp_path, "id", a_aff=aff, a_dic="1\nada/AM\n")
    assert words.keys() == {"ADA", "ADAMU", "KEADAAN"}


def test_microsofts_name_for_an_encoding_is_read_and_odd_entries_are_left_out(tmp_path):
    aff = "SET microsoft-cp1251\nKEEPCASE K\nSUBSTANDARD S\n"
    dic = "3\nкотка\nквтч/K\nчовеци/S\n".encode("cp1251")
    assert drafted(tmp_path, "bg", a_aff=aff, a_dic=dic)[1].keys() == {"КОТКА"}


def test_a_toned_letter_keeps_its_vowel_mark(tmp_path):
    tones = ["", *"\u0301\u0300\u0309\u0303\u0323"]
    listed = "\n".join(f"t{vowel}{tone}m" for vowel in "aăâeêioôơuư" for tone in tones)
    with pytest.raises(LevelgenError, match="--keyboard"):
        drafted(tmp_path, "vi", "a.txt", a_txt=listed)
    _, words = drafted(tmp_path, "vi", "a.txt", "tm aăâeêi oôơuư", a_txt=listed)
    assert words.keys() == {f"T{vowel}M" for vowel in "AĂÂEÊIOÔƠUƯ"}


@pytest.mark.parametrize(
    ("code", "listed"),
    [("hi", "किताब\nकमल\nपानी\nनमक"), ("ko", "\n".join(chr(0xAC00 + n) * 3 for n in range(90)))],
)
def test_a_script_that_fits_no_tiles_is_refused(tmp_path, code, listed):
    with pytest.raises(LevelgenError, match="are not supported"):
        drafted(tmp_path, code, "a.txt", a_txt=listed)


def test_welsh_folds_every_accent_and_names_its_digraphs(tmp_path):
    draft, words = drafted(tmp_path, "cy", "a.txt", a_txt="dŵr\ntân\nllaw\ncwm")
    assert words.keys() == {"DWR", "TAN", "LLAW", "CWM"}
    assert "LL, PH, RH, TH is played as two tiles" in draft.table.notes[-1]


def test_a_start_that_lacks_the_commonest_words_says_so(tmp_path):
    counts = "gato 90\ncasa 80\nvida 70\nluz 60\n"
    notes = drafted(tmp_path, "pt", a_aff=AFF, a_dic=DIC, counts_txt=counts)[0].table.notes
    assert "Warning: The list has 2 of the 4 commonest" in notes[-2]
    assert "It lacks CASA, VIDA" in notes[-2]


def test_the_filter_starts_with_obscenities_and_their_forms(tmp_path):
    draft, words = drafted(
        tmp_path, "pt", a_aff=AFF, a_dic=f"{DIC}puta/S\ncerveja\n", with_filter=True
    )
    assert [words[word][0] for word in ("PUTA", "PUTAS", "CARALHO")] == [-1, -1, -1]
    assert words["CERVEJA"][0] >= 0
    assert "CC BY 4.0" in draft.credits["filter"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a_aff": "SET KLINGON\n"}, "a.aff: .*is not a sound Hunspell affix file"),
        ({"a_dic": "1\nONU\n"}, "a.dic: has no word"),
        ({"counts_txt": "cat 5\ndog 4\n"}, "counts.txt: has none of the words"),
        ({"counts_txt": "gato\nluz\ntoque\n"}, "is in the order of the alphabet"),
        ({"counts_txt": "gato 5\nluz 4\ntoque many\n"}, "line 3: the frequency 'many'"),
    ],
)
def test_bad_sources_are_refused(tmp_path, files, message):
    with pytest.raises(LevelgenError, match=message):
        drafted(tmp_path, "pt", **{"a_aff": AFF, "a_dic": DIC} | files)


# Two dials of three letters, and then only ones of four that spell two words each.
WORDS = "rua aru sol los mate tem pino pio duce due vigo vog faxe fax zebra"


@pytest.fixture(scope="module")
def started(made_once, cli):
    def make(folder):
        (folder / "levelgen.toml").write_text("format = 1\n")
        (folder / "db").mkdir()
        query(folder / "db" / "word_source.db", "PRAGMA user_version = 1")
        listed = "\n".join(["word,score", *(f"{word},1" for word in WORDS.split())])
        (folder / "words.csv").write_text(listed)
        new = cli("language", "new", "pt-BR", "--words", "words.csv", cwd=folder)
        built = cli("build", "--lang", "pt-BR", "--only", "levels", cwd=folder)
        (folder / "said.txt").write_text(new.output + built.output, "utf-8")

    return made_once("new_language", make)


@pytest.fixture
def studio(started, tmp_path):
    return shutil.copytree(started, tmp_path / "studio")


def test_the_tiers_fit_the_words_and_the_pack_ends_where_they_do(started, cli):
    said = (started / "said.txt").read_text("utf-8")
    rules = load_definition(started / "definitions" / "pt-BR.toml").pack
    assert (rules.tier(3).words.least, rules.level_count) == (2, 7)
    assert "enough for only 7 levels" in said
    assert "15 unreviewed words: 14 on boards, from level 1; 1 among the daily words" in said
    assert "The filter starts with" in said
    assert "no faults" in cli("check", "output", cwd=started).stdout
    for code, message in [("pt-br", "is there already"), ("../x", "is not a language's code")]:
        again = cli("language", "new", code, "--words", "words.csv", cwd=started, status=1)
        assert message in again.stderr


def test_a_review_goes_through_a_spreadsheet(studio, cli):
    def words(*arguments, status=0):
        return cli("words", *arguments, "--lang", "pt-BR", cwd=studio, status=status)

    assert "15 unreviewed words" in cli("freeze", cwd=studio, status=1).stderr
    assert "level 1" in words("review").stdout.splitlines()[0]
    words("review", "sheet.csv")
    sheet = studio / "sheet.csv"
    header, *rows = csv.reader(sheet.read_text("utf-8-sig").splitlines())
    assert [row[3] for row in rows[:5]] == ["1", "1", "", "2", "2"]
    rows[0][2], rows[1][1], rows[2][1] = "yes", "2", "-1"
    sheet.write_bytes("\r\n".join(map(";".join, [header, *rows])).encode("cp1252"))
    assert "not imported yet" in words("review", "sheet.csv", status=1).stderr
    words("import", "sheet.csv")
    left = Project(studio).review_words("pt-BR", sheet)
    assert [word.word for word in left] == [row[0] for row in rows[3:]]

    sheet.write_text(sheet.read_text("utf-8").replace(",1,,", ",1,yes,"), "utf-8")
    words("import", "sheet.csv")
    assert "0 unreviewed words" in words("review").stderr


def test_check_names_the_flaws_of_the_menus_text(studio, cli):
    path = studio / "runtime" / "text" / "pt-BR.json"
    english = json.loads(path.read_text("utf-8"))
    assert "Untranslated keys" in cli("check", "output", cwd=studio).stderr
    text = {key: f"{value}!" for key, value in english.items()} | {"board.word.few": "{count}"}
    path.write_text(json.dumps(text))
    assert cli("check", "output", cwd=studio).stderr == ""
    text |= {"cancle": text.pop("cancel"), "home": english["home"], "board.tile": "{linha}"}
    path.write_text(json.dumps(text))
    assert [line.split(": ", 1)[1] for line in Project(studio).check().warnings] == [
        "Missing keys (1): cancel.",
        "Misspelt or unknown keys (1): cancle (for cancel?).",
        "Misspelt placeholders (1): {linha} in board.tile.",
        "Untranslated keys (1): home.",
    ]
    path.write_text('{"home": "Início",\n}', "utf-8")
    assert "line 2: is not valid JSON" in cli("check", "output", cwd=studio).stderr
