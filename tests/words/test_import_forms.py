"""The same list, as people really save it."""

import io
import unicodedata
import zipfile

import pytest
from openpyxl import Workbook

from levelgen.words.importing import table
from levelgen.words.store.ids import new_id

CLEAN = "word,score,family\niğne,1,iğne\nılık,2,ılık\ngözlük,-1,göz\n"
WORDS = [
    (new_id(row[0]), *row)
    for row in [("GÖZLÜK", -1, "GÖZ"), ("ILIK", 2, "ILIK"), ("İĞNE", 1, "İĞNE")]
]
CELLS = [line.split(",") for line in CLEAN.split()]


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def rezipped(data, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return out.getvalue()


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "separator hint": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "windows-1254": CLEAN.replace(",", ";").encode("cp1254"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "end-of-file mark": CLEAN + "\x1a",
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "title": "Word list, spring; by score\nKelimeler,,\n\n" + CLEAN,
    "comments": "# draft\n" + CLEAN + "# the end\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "wide digits": CLEAN.replace("2", "２"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.split()),
    "stray spaces": CLEAN.replace(",", "\xa0 ,\u200b "),
    "quoted": "".join('"' + '", "'.join(row) + '"\n' for row in CELLS),
    "capitals": "WORD,Score,FAMİLY\nİĞNE,1,İğne\nIlık,2,ILIK\nGözLük,-1,GÖZ",
    "other order": "".join(f"{family},x,{score},{word}\n" for word, score, family in CELLS),
    "turkish header": CLEAN.replace("word,score,family", "Sözcük,Puan (1-4),Aile"),
    "repeated header": CLEAN.replace("ılık,2", "word,score,family\nılık,2"),
    "spelled numbers": "word;score;family\niğne;1.0\nılık;'2,00\ngözlük;−1;göz\n",
    "xlsx": workbook(Words=CELLS),
    "xlsx with numbers": workbook(W=[CELLS[0], *([w, float(s), f] for w, s, f in CELLS[1:])]),
    "xlsx with a title": workbook(W=[["Spring list"], [], *([None, *row] for row in CELLS)]),
    "xlsx with an escaped return": workbook(W=[[*r[:2], f"{r[2]}_x000D_"] for r in CELLS]),
    "xlsx after a cover": workbook(Cover=[["Read me"]], Empty=[], Words=CELLS),
    "xlsx of a wrong size": rezipped(workbook(W=CELLS), lambda x: x.replace(b"A1:C4", b"A1:A1")),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_words(desk, form):
    desk.take(FORMS[form], lang="tr")
    assert desk.rows("tr") == WORDS


def test_windows_1252(desk):
    desk.take("palabra;puntuación\naño;1\ncanción;2\n".encode("cp1252"), lang="es")
    assert desk.scores("es") == {"AÑO": 1, "CANCION": 2}


@pytest.mark.parametrize(
    "content",
    [
        "cat\nword\nscore\n",
        "Word\ncat\nword\nscore",
        "My new words\n\n cat \r\n\r\nWORD\nScore,\n",
        "cat,2\nword,2\nscore,2\n",
        "cat 2\nword 2\nscore 2\n",
        workbook(List=[["cat"], ["word"], ["score"]]),
    ],
    ids=range(6),
)
def test_plain_lists_even_with_the_word_word(desk, content):
    desk.take(content, "--score", 2)
    assert [row[1:3] for row in desk.added()] == [("CAT", 2), ("SCORE", 2), ("WORD", 2)]


@pytest.mark.parametrize(("last", "words"), [("30.5", 2), ("30", 3)])
def test_a_row_of_totals_is_not_the_word_total(desk, last, words):
    desk.take(f"word,per million\ncat,20\ndog,10.5\nTotal,{last}\n")
    assert [row[1] for row in desk.added()] == ["CAT", "DOG", "TOTAL"][:words]


def test_words_on_one_line(desk):
    desk.take("cat, dog, hen", "--score", 2)
    assert [row[1] for row in desk.added()] == ["CAT", "DOG", "HEN"]


def test_words_that_a_spreadsheet_turned_into_truth_values(desk):
    desk.take(workbook(W=[["word", "score"], [True, 1], [False, 2]]), lang="tr")
    assert desk.scores("tr") == {"DOĞRU": 1, "YANLIŞ": 2}


def test_two_lists_in_a_workbook_need_a_choice(desk):
    both = workbook(Old=[["word"], ["eski"]], New=CELLS)
    assert "Old, New. Choose one with --sheet" in desk.refusal(both, lang="tr")
    assert "no sheet 'Neu'" in desk.refusal(both, "--sheet", "Neu", lang="tr")
    desk.take(both, "--sheet", "New", lang="tr")
    assert desk.rows("tr") == WORDS


ENTITIES = b'<!DOCTYPE a [<!ENTITY b "bbbbbbbb"><!ENTITY c "&b;&b;&b;">]>'
REFUSED = {
    "has no words": "word,score\n\n",
    "none is headed 'word'": "1,cat,2\n2,dog,3\n",
    "both name the score column": "word,score,Score\ncat,1,2\n",
    "line 2: a quotation mark opens": 'word,score,note\ncat,1,"oops\ndog,2,fine\n',
    "line 2: 'b' is past the last column": "word,score,meaning\ncat,1,a,b\n",
    "line 3: '#NAME?'": "word,score\ncat,1\n#NAME?,1\n",
    "line 2: #N/A is a spreadsheet's error": "word,score,family\ncat,1,#N/A\n",
    "sheet W: line 4: the score": workbook(W=[["word", "score"], [], ["cat", 1], ["dog", 1.5]]),
    "line 1: is longer than the limit": "a" * 200_000,
    "is not a text file": bytes(100),
    "old xls workbook": b"\xd0\xcf\x11\xe0" + bytes(99),
    "is damaged": workbook(W=CELLS)[:-300],
    "not an xlsx workbook": rezipped(workbook(W=CELLS), lambda xml: ENTITIES + xml),
    "unpacks to 9 MB": rezipped(workbook(W=CELLS), lambda xml: xml + b" " * 10**7),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_that_cannot_be_read_right_is_refused(desk, message):
    assert message in desk.refusal(REFUSED[message])


def test_limits(desk):
    with (desk.root / "huge.csv").open("wb") as file:
        file.truncate(table.MAX_IMPORT_BYTES + 1)
    assert "limit of 100 MB" in desk.words("import", "huge.csv", status=1).stderr
    assert "limit of 2,000,000 rows" in desk.refusal("cat\n" * 2_000_002)
