"""Word lists as corpora, spell checkers, crossword makers and other generators publish them."""

import itertools
import json

import pytest

from tests.words.desk import ENGLISH, query

NEW = {"GLIMP": 1, "TRUNE": 2, "VASK": 3}
COUNTS = ["--corpus-size", 10**7, "--skip-unplayable"]


def added(desk):
    return {word: score for _, word, score, _ in desk.added()}


@pytest.mark.parametrize("separator", "\t, ;")
@pytest.mark.parametrize(
    "rows",
    [
        ["rank word count", '1 " 900', "2 glimp 800", "3 trune 70", '4 ?" 60', "5 vask 5"],
        ['1 " 900', "2 glimp 800", "3 trune 70", '4 " 60', "5 vask 5"],
        ['"oh 900', "glimp 800", "trune 70", "vask 5", "of 4"],
        ["word count lemma", 'of 900 "', "glimp 800 a", 'trune 70 b"', "vask 5 c", "a 2 a"],
    ],
    ids=["header", "ranks", "never closed", "in another column"],
)
def test_a_quotation_mark_among_the_tokens_swallows_no_row(desk, rows, separator):
    result = desk.take("\n".join(rows).replace(" ", separator), *COUNTS)
    assert added(desk) == NEW
    assert "Skipped 2 unplayable words" in result.stderr


def test_a_wrapped_title_and_a_meaning_still_span_lines(desk):
    desk.take('word,"score\n(1-4)",meaning\nglimp,1,"a\nb"\ntrune,2,\nvask,3,\n')
    assert added(desk) == NEW


@pytest.mark.parametrize(
    "text",
    [
        "1\tglimp\t800\n2\ttrune\t70\n2\tvask\t5\n",
        "1. glimp 800\n2. trune 70\n3. vask 5\n",
        "101\tglimp\tglimp\t800\n102\ttrune\ttrune\t70\n103\tvask\tvask\t5\n",
        "    800 glimp\n     70 trune\n      5 vask\n",
        "glimp n 800\ntrune v 70\nvask n 5\n",
        '{"glimp": 800, "trune": 70, "vask": 5}',
        '[["glimp", 800], ["trune", 70.0], ["vask", 5]]',
    ],
)
def test_counts_with_no_header(desk, text):
    desk.take(text, *COUNTS)
    assert added(desk) == NEW


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 glimp\n2 trune\n3 vask\n", "the numbers are ranks"),
        ("glimp 800 31\ntrune 70 22\n", "names the word and the frequency"),
    ],
)
def test_an_error_does_not_advise_the_option_that_was_given(desk, text, message):
    refusal = desk.refusal(text, "--frequency", "counts")
    assert message in refusal
    assert "--frequency" not in refusal


WORDS = ["glimp", "trune", "vask"]
PLAIN = {
    "a.dic": "3\nglimp/SM\ntrune/12,7 po:verb\nvask\tst:vask\n",
    "dic.txt": "3\nglimp/SM\ntrune\nvask/A\n",
    "own.dic": "glimp\ntrune\nvask\n",
    "line.json": json.dumps(WORDS),
    "json.txt": json.dumps(WORDS, indent=1),
    "set.json": json.dumps(dict.fromkeys(WORDS, 1)),
    "wrapped.json": json.dumps({"name": "Ours", "sources": ["x"], "words": WORDS}),
    "lengths.json": json.dumps({"5": WORDS[:2], "4": WORDS[2:]}),
    "meanings.json": json.dumps(dict.fromkeys(WORDS, "a thing")),
    "objects.jsonl": "\n".join(json.dumps({"word": word, "pos": "n"}) for word in WORDS),
}


@pytest.mark.parametrize("name", PLAIN)
def test_dictionaries_and_json_give_all_their_words(desk, name):
    desk.take(PLAIN[name], "--score", 0, name=name)
    assert added(desk) == dict.fromkeys(NEW, 0)


def test_an_affix_file_gives_the_encoding_and_says_what_is_no_word(desk):
    (desk.root / "es.aff").write_text("SET ISO8859-15\nFORBIDDENWORD !\nONLYINCOMPOUND c\n")
    dic = "3\nañil/S\nanyil/!\nañi/c\n".encode("iso8859-15")
    desk.take(dic, "--score", 0, name="es.dic", lang="es")
    assert desk.scores("es") == {"AÑIL": 0}


def test_json_errors_name_the_place(desk):
    entries = '[{"word": "glimp", "score": 1}, {"word": "trune", "score": "high"}]'
    assert "a.json: entry 2: the score 'high'" in desk.refusal(entries, name="a.json")
    assert "line 1, column 18: is not valid JSON" in desk.refusal('["glimp", "trune"', "--score", 0)


@pytest.mark.parametrize("header", ["", "word;score\n"])
def test_scores_on_another_scale_are_not_taken_for_ours_or_for_counts(desk, header):
    text = f"{header}GLIMP;60\nTRUNE;25\nVASK;3\n"
    refusal = desk.refusal(text)
    assert "these scores run to 60, and ours run from -1 to 4" in refusal
    assert "--frequency" not in refusal
    desk.take(text, "--score", 2)
    assert added(desk) == dict.fromkeys(NEW, 2)


def test_like_errors_are_summed_up_and_much_skipping_is_never_quiet(desk):
    unplayable = [f"{a}-{b}" for a, b in itertools.product("abcdefgh", range(250))]
    text = "\n".join([*unplayable, "glimp", "ox"])
    lines = desk.refusal(text, "--score", 1).splitlines()
    assert lines[10] == "... and 1,990 more rows like that."
    assert "'ox' has 2 letters" in lines[11].replace(": has", " has")
    assert "2,001 bad rows. --skip-unplayable" in lines[12]
    skipping = ["--score", 1, "--skip-unplayable"]
    assert "has no playable word" in desk.refusal("\n".join(unplayable), *skipping)
    assert "Warning: that is most of the file's 2,002 rows" in desk.take(text, *skipping).stderr


def test_tags_and_approval(desk):
    desk.take('word,score,tags,approved\nglimp,1,"Food, sea",no\nvask,2,sea,\npin,,tools,FALSE\n')
    desk.take("word,tags,approved\nvask,-,\npin,,Yes\n")
    words = desk.lexicon().by_word
    found = [(set(words[word].tags), words[word].approved) for word in ("GLIMP", "VASK", "PIN")]
    assert found == [({"food", "sea"}, False), (set(), True), ({"tools"}, True)]
    assert "'x' is neither yes nor no" in desk.refusal("word,approved\npin,x\n")


@pytest.fixture
def generator_db(desk):
    path = desk.root / "theirs.db"
    query(path, "CREATE TABLE words_en (id INTEGER PRIMARY KEY, word, score, reappear)")
    rows = "(1, 'GLIMP', 1, 0), (2, 'painter', 3, 0), (5, 'PIN', 2, 9), (70, 'GLIMP', 1, 0)"
    query(path, f"INSERT INTO words_en VALUES {rows}")
    return path


def test_another_generators_database_comes_in_with_its_ids_and_scores(desk, generator_db):
    result = desk.words("import", generator_db)
    rows = desk.rows()
    theirs = [(1, "GLIMP", 1, "GLIMP"), (2, "PAINTER", 3, "PAINT"), (5, "PIN", 2, "PIN")]
    assert {*theirs, (70, "GLIMP", 1, "GLIMP"), ENGLISH[2], *ENGLISH[5:]} < set(rows)
    assert {row[1] for row in rows} == {"GLIMP", *(row[1] for row in ENGLISH)}
    assert "the id of 3 words in our list changes" in result.stderr
    assert "1 added, 2 changed" in result.stdout
    before = desk.saved()
    desk.words("import", generator_db)
    assert desk.saved() == before


def test_a_database_cannot_take_the_ids_of_released_levels(desk, generator_db):
    desk.release("TAP")
    assert "released levels depend on ours" in desk.refusal(generator_db.read_bytes())
    (desk.root / "released" / "packs").mkdir()
    (desk.root / "released" / "en.txt").rename(desk.root / "released" / "packs" / "spring.txt")
    (desk.root / "packs").mkdir()
    (desk.root / "packs" / "spring.toml").write_text('format = 1\nlanguage = "en"\nkind = "kids"')
    assert "released levels depend on ours" in desk.refusal(generator_db.read_bytes())
    assert "no table words_tr, only words_en" in desk.refusal(generator_db.read_bytes(), lang="tr")


def test_another_generators_database_works_as_it_is_with_the_families_that_we_know(desk):
    path = desk.root / "theirs.db"
    query(path, "CREATE TABLE words_en (id INTEGER PRIMARY KEY, word, score, reappear)")
    query(path, "INSERT INTO words_en VALUES (1, 'GLIMP', 1, 7), (2, 'PAINTS', 3, 0)")
    before, rows = path.read_bytes(), ["1,GLIMP,1,GLIMP", "2,PAINTS,3,PAINT"]
    assert desk.words("export", "--db", path).stdout.split()[1:] == rows
    assert path.read_bytes() == before
    desk.words("set", "vask", 2, "--db", path)
    exported = desk.words("export", "--db", path)
    assert (exported.stdout.split()[1:3], exported.stderr) == (rows, "")
    assert query(path, "SELECT reappear FROM words_en WHERE id = 1") == [(7,)]
