import csv
import io
import itertools
import re
import string

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from levelgen.model.lexicon import Entry
from levelgen.words.store.database import read_meanings, read_words
from levelgen.words.store.ids import new_id
from tests.words.desk import ENGLISH, Desk, query


def test_every_bad_row_is_reported_with_its_line_and_nothing_is_imported(desk):
    rows = {
        ",fine,1": None,
        ",straße,1": "'straße': 'ß' is not in the alphabet",
        ",año,1": "'año': 'ñ' is not in the alphabet",
        ",ox,1": "has 2 letters",
        ",cat,7": "the score '7'",
        ",dog,": "DOG is new and has no score",
        ",,1": "the word is missing",
        "5,pig,1": "id 5 belongs to PIN, not to 'pig'",
        "99,tap,1": "TAP has id 6, not 99",
        "one,hen,1": "the id 'one'",
        ",FINE,2": "FINE has another score on line 2",
        "50,cow,1": None,
        "50,bee,1": "id 50 belongs to COW",
    }
    lines = desk.refusal("\n".join(["id,word,score", *rows])).splitlines()
    faults = [(n, fault) for n, fault in enumerate(rows.values(), 2) if fault]
    assert lines.pop().startswith(f"Nothing was imported: {len(faults)} bad rows. --skip-unplay")
    for line, (number, fault) in zip(lines, faults, strict=True):
        assert f"list.csv: line {number}: " in line
        assert fault in line


def test_a_dry_run_lists_the_changes_and_makes_none(desk):
    desk.release("TAP", "PIN")
    before = desk.saved()
    output = desk.take("word,score,meaning\ncat,1,a pet\npin,0,\n", "--dry-run").stdout
    assert f"CAT: added with id {new_id('CAT')}" in output
    assert "would repair (1): 2" in output
    assert desk.saved() == before


def test_ids_in_the_file_are_kept_and_others_come_from_the_spelling(desk):
    desk.words("remove", "nap")
    assert "id 11 belongs to NAP" in desk.refusal("id,word,score\n11,cat,1\n")
    desk.take('id,word,score\n,cat,1\n12,dog,1\n"1,000",gone,x\n11,nap,2\n5,pin,x\n')
    assert [row[:2] for row in desk.added()] == [(11, "NAP"), (12, "DOG"), (new_id("CAT"), "CAT")]
    assert query(desk.db, "SELECT * FROM retired_en") == [(5, "PIN"), (1000, "GONE")]


def test_families(desk):
    desk.take("word,score,family\nrepaint,3,painter\ncats,0,cat\ncat,1,\ntin,,pin\npaints,0,\n")
    families = {word: family for _, word, _, family in desk.added()}
    assert families == {"REPAINT": "PAINT", "CATS": "CAT", "CAT": "CAT", "TIN": "PIN"}


def test_known_words_keep_their_scores_unless_asked_and_a_ban_is_never_lifted(desk):
    result = desk.take("pin\ncat\ntit\n", "--score", 3)
    assert "2 words that were in the list keep their scores" in result.stderr
    assert desk.added() == [(new_id("CAT"), "CAT", 3, "CAT")]
    desk.take("pin\ncat\ntit\n", "--score", 4, "--rescore")
    assert [desk.scores()[word] for word in ("PIN", "CAT", "TIT")] == [4, 4, -1]


def test_a_list_of_words_to_ban_bans_known_words_too(desk):
    desk.take("pin\ncat\n", "--score", -1)
    assert list(desk.lexicon().filtered) == ["PIN", "TIT", "CAT"]


def test_unplayable_words_can_be_skipped(desk):
    result = desk.take("of\ncat\ndon't\n", "--score", 1, "--skip-unplayable")
    assert "Skipped 2 unplayable words" in result.stderr
    assert desk.added() == [(new_id("CAT"), "CAT", 1, "CAT")]


@pytest.mark.parametrize(
    ("header", "values", "options", "note"),
    [
        ("Zipf", "4.2 3.3 2.5 1.7 1.69", [], "Zipf values"),
        ("Zipf-value", "5,100 3,900 2,600 1,800 1,000", [], "Zipf values"),
        ("freq", "5 4 3 2 1", ["--frequency", "zipf"], "Zipf values"),
        ("Frequency (per million)", "1,234.5 2.5 0.4 0.06 0", [], "in 1,000,000 words"),
        ("frequency", "1.234,5 2,5 0,4 6E-2 0,01", [], "pass --frequency if that is wrong"),
        ("count", "50.000 2.500 400 60 1", ["--corpus-size", 10**9], "in 1,000,000,000 words"),
    ],
)
def test_scores_from_frequencies(desk, header, values, options, note):
    rows = zip(["cat", "rent", "ember", "alcove", "etui"], values.split(), strict=True)
    text = "\n".join([f"word;{header}", *map(";".join, rows), "pin;1"])
    result = desk.take(text, *options)
    scores = {"CAT": 1, "RENT": 2, "EMBER": 3, "ALCOVE": 4, "ETUI": 0}
    assert {row[1]: row[2] for row in desk.added()} == scores
    assert note in result.stderr
    assert "keep their scores" in result.stderr


def test_a_long_list_of_counts_is_its_own_corpus_and_folded_words_add_up(desk):
    others = map(
        "".join, itertools.islice(itertools.product(string.ascii_lowercase, repeat=3), 999)
    )
    rows = ["que 9998981", "papa 10", "papá 10", *(f"{word} 1" for word in others)]
    result = desk.take("\n".join(rows), "--frequency", "counts", lang="es")
    assert "in 10,000,000 words, which is their sum" in result.stderr
    assert [desk.scores("es")[word] for word in ("QUE", "PAPA", "AAA")] == [1, 2, 4]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,frequency\ncat,5.1\ndog,4.2", "do not show their unit"),
        ("word,frequency\ncat,5100\ndog,42", "--corpus-size"),
        ("word,per million\ncat,5.100\ndog,42", "line 2: '5.100' could have decimals or thousands"),
        ("word,zipf\ncat,51\ndog,4", "line 2: the frequency '51'"),
        ("word,zipf\ncat,5\ndog,nan", "line 3: the frequency 'nan'"),
        ("cat,5100\ndog,42", "pass --frequency"),
    ],
)
def test_unclear_frequencies_are_not_guessed(desk, text, message):
    assert message in desk.refusal(text)


def test_a_credit_joins_the_others_and_its_file_can_correct_it(desk):
    query(desk.db, "INSERT INTO credits VALUES ('words_en', 'Shipped\n')")
    for name, text in (("a.txt", "Frist"), ("b.txt", "Second\r\n\r\n© Us"), ("a.txt", "First")):
        (desk.root / name).write_bytes(text.encode())
        desk.take("cat,1", "--credit", name)
    assert read_words(desk.db, "en").credit("words_en") == "Shipped\n\nFirst\n\nSecond\n\n© Us\n"
    before = desk.saved()
    desk.take("cat,1", "--credit", "a.txt")
    assert desk.saved() == before


def test_senses_come_from_bars_line_breaks_and_rows(desk):
    desk.take('word,meaning\npin,"a point | to fix\n a brooch"\npin,a skittle\ntap,\n')
    assert read_meanings(desk.db, "en") == {"PIN": "a point | to fix | a brooch | a skittle"}
    assert desk.rows() == ENGLISH


def test_export_is_csv_with_a_mark_only_in_a_file(desk):
    printed = desk.words("export").stdout_bytes
    assert printed.startswith(b"id,word,score,family\r\n1,PAINT,1,PAINT\r\n")
    desk.words("export", "out.csv")
    assert (desk.root / "out.csv").read_bytes() == b"\xef\xbb\xbf" + printed


def test_one_edited_row_of_an_adopted_duplicate_counts_and_a_family_moves_no_board(desk):
    desk.adopt([Entry(n, w, 0, w, True) for n, w in enumerate(["CAT", "CAT", "DOG"], 1)])
    exported = desk.words("export").stdout
    desk.take(exported.replace("2,CAT,0", "2,CAT,3").replace("0,DOG", "0,PUP"))
    assert desk.rows() == [(1, "CAT", 3, "CAT"), (2, "CAT", 3, "CAT"), (3, "DOG", 0, "PUP")]
    assert not desk.lexicon().must_leave("DOG")


ODD_TEXT = st.text("AaİiÂ=+-@'\",;|# \t\r\n\u0327\u200b1", min_size=1, max_size=5)


@settings(max_examples=20)
@given(st.lists(st.tuples(ODD_TEXT, st.integers(-1, 4), ODD_TEXT), min_size=1, max_size=12))
@example([("=1+1", 1, "@SUM(A1)"), ("KÂĞIT", 0, "a;=1"), ("kedi", 2, "-"), ("kedi", -1, "'x")])
def test_export_holds_no_formula_and_importing_it_changes_no_byte(tmp_path_factory, cli, rows):
    desk = Desk(tmp_path_factory.mktemp("odd"), cli)
    entries = [Entry(number, *row, adopted=True) for number, row in enumerate(rows, 1)]
    desk.adopt(entries, "tr")
    desk.take('word;score;meaning\nşeker;1;"=A1;+2 | -3"', lang="tr")
    desk.db.unlink()
    assert desk.lexicon("tr").entries[:-1] == entries
    before = desk.saved()
    desk.words("export", "out.csv", lang="tr")
    desk.words("import", "out.csv", lang="tr")
    assert desk.saved() == before

    text = (desk.root / "out.csv").read_bytes().decode("utf-8-sig")
    for separator in ",;\t":
        cells = itertools.chain(*csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        assert not [cell for cell in cells if re.match(r"\s*[-=+@]", cell) and cell != "-1"]
