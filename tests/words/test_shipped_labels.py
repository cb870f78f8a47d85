"""The meanings, tags and families of the real lists."""

import re
from functools import cache

import pytest

from db.sources.review import HERE
from db.sources.tone import inherited_tones
from db.sources.word_list import DATABASE, read_column, read_list
from levelgen.model.lexicon import TONE_TAGS, Entry
from levelgen.words.store.database import read_lexicon, read_words
from levelgen.words.word_list import split_senses
from tests.words.desk import language_of

THEMES = {"halloween", "winter", "love", "animals", "food", "nature", "travel", "sport"}
LONGEST_SENSE = 105  # the aim is 90, and a few need a little more
each_language = pytest.mark.parametrize("code", ["en", "tr", "es"])


@cache
def shipped(code):
    return read_lexicon(DATABASE, language_of(code))


@each_language
def test_each_board_word_has_one_or_two_short_senses(code):
    meanings = read_words(DATABASE, code).shipped_meanings
    board = {entry.word for entry in shipped(code).entries if entry.score > 0}
    assert len(board) > 10_000
    assert not board - meanings.keys()
    senses = {word: split_senses(text) for word, text in meanings.items()}
    assert not [word for word, found in senses.items() if not 1 <= len(found) <= 2]
    assert not [word for word, found in senses.items() if max(map(len, found)) > LONGEST_SENSE]


@each_language
def test_no_meaning_holds_its_own_word_or_a_banned_one(code):
    alphabet, banned = language_of(code).alphabet, shipped(code).filtered
    faults = [
        (word, used)
        for word, text in read_words(DATABASE, code).shipped_meanings.items()
        for used in re.findall(r"[^\W\d_]+", alphabet.capitals(text))
        if used == word or used in banned
    ]
    assert not faults


@each_language
def test_the_tags_are_the_documented_ones_and_each_theme_has_board_words(code):
    entries = shipped(code).entries
    assert {tag for e in entries if e.score > 0 for tag in e.tags} == TONE_TAGS | THEMES
    assert {tag for e in entries for tag in e.tags} == TONE_TAGS | THEMES


@each_language
def test_the_labels_are_sorted_and_name_listed_words(code):
    listed = {entry.word for entry in read_list(code).entries.values()}
    for name in ("meanings", "tags", "compounds", "spellings", "forms"):
        words = list(read_column(code, name))
        assert words == sorted(words), HERE / code / f"{name}.tsv"
        assert not set(words) - listed, HERE / code / f"{name}.tsv"


@pytest.mark.parametrize(
    ("code", "tag", "words"),
    [
        ("en", "crude", "BOWEL GROIN IDIOT SCUM STUPID IDIOTS BOWELS CRAP CRAPS HOOKERS"),
        ("en", "grim", "KILL CYANIDE GUN KILLED GUNS MURDER MURDERED"),
        ("en", "adult", "BEER TOBACCO BEERS MERLOT COCAINE"),
        ("tr", "crude", "SÜMÜK AHMAK SEKSİ İSHAL AHMAKLAR SALAK"),
        ("tr", "grim", "TERÖRİZM SİLAH SİLAHI ÖLDÜRDÜ CESET"),
        ("tr", "adult", "ESRAR RAKI RAKIYI"),
        ("es", "crude", "NALGA NALGAS IDIOTA"),
        ("es", "grim", "MATAR MATARON CADAVER ARMAS"),
        ("es", "adult", "CERVEZA CERVEZAS"),
    ],
)
def test_words_and_their_forms_have_their_tone(code, tag, words):
    assert not [word for word in words.split() if tag not in shipped(code).tags(word)]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "BEGUN BUTTERS BUTTERED SKILLS PUSHED"),
        ("tr", "KEDİLER ÖLÇTÜ KAFASI YANDAN KULLANDI BUNA"),
        ("es", "MATERIAS GATOS LANZARON LIBERADO"),
    ],
)
def test_innocent_look_alikes_have_no_tone(code, words):
    assert not [w for w in words.split() if shipped(code).by_word[w].tags & TONE_TAGS]


def test_a_bonus_word_takes_the_tone_of_its_nearest_headword_only():
    scores = {"SHOOT": 1, "SHOOTER": 2, "SHOOTS": 0, "SHOOTERS": 0, "SHOT": 0, "SHOOTERY": 0}
    entries = [Entry(n, word, score, "SHOOT") for n, (word, score) in enumerate(scores.items())]
    tags = {"SHOOTER": frozenset({"grim", "sport"}), "SHOOTERY": frozenset()}
    tones = inherited_tones("en", entries, tags)
    assert {word: tone for word, tone in tones.items() if tone} == {"SHOOTERS": {"grim"}}


@pytest.mark.parametrize(
    ("code", "compound", "halves"),
    [("en", "FLAGPOLE", "FLAG POLE"), ("tr", "ANNEANNE", "ANNE"), ("es", "GIRASOL", "GIRAR SOL")],
)
def test_a_compound_is_in_the_families_of_its_halves(code, compound, halves):
    lexicon = shipped(code)
    assert {lexicon.family(half) for half in halves.split()} == set(lexicon.families(compound))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "AIRILY TECH MAG BIO STAT ABS ANTI TOON LEANT MERLOT"),
        ("tr", "AKŞAMKİ BELASIZ KEMAL CEMAL BANA İNTERNET SÜPÜRÜŞ"),
        ("es", "PORFA BOLI SELFIE"),
    ],
)
def test_names_forms_by_rule_and_informal_words_are_bonus_only(code, words):
    assert not [word for word in words.split() if shipped(code).score(word) != 0]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "RAPE RAPED RAPISTS MOLEST INCEST ANAL ORGASMS PENIS BOHUNK BOHUNKS PAPIST"),
        ("tr", "TECAVÜZ TECAVÜZE ENSEST ORGAZM PENİSİ PORNO"),
        ("es", "VIOLAR VIOLADOR VIOLADA INCESTO ORGASMOS PENE PORNO GABACHO"),
    ],
)
def test_sexual_violence_explicit_words_and_rare_slurs_are_filtered(code, words):
    assert not set(words.split()) - shipped(code).filtered.keys()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "MORPH TASE TASED SHERPA RAMEN DEFUND REPOST GRAPE RAPESEED ANALOG GAY LESBIAN"),
        ("tr", "SUŞİ EMOJİ TESTİ SEVGİ EŞCİNSEL"),
        ("es", "SISAL BROCOLI TUITEAR VIOLA VIOLIN ANALES PENA GAY LESBIANA"),
    ],
)
def test_recent_words_loans_and_innocent_look_alikes_are_accepted(code, words):
    assert not [word for word in words.split() if shipped(code).score(word) in (None, -1)]


@pytest.mark.parametrize(
    ("code", "headwords", "spellings"),
    [
        ("en", {"CATS": "CAT", "PAINTERS": "PAINTER", "HORNBEAM": None}, {}),
        ("tr", {"KEDİLER": "KEDİ", "KİTABI": "KİTAP"}, {"KAĞIT": "kâğıt", "KAR": None}),
        ("es", {"GATOS": "GATO", "CANTABA": "CANTAR"}, {"FRIO": "frío", "PAPA": None}),
    ],
)
def test_inflections_have_headwords_and_words_their_own_spellings(code, headwords, spellings):
    words = read_words(DATABASE, code)
    found = {form: word for word, forms in words.shipped_forms.items() for form in forms.split()}
    assert {form: found.get(form) for form in headwords} == headwords
    assert {word: words.shipped_spellings.get(word) for word in spellings} == spellings
    capitals = language_of(code).alphabet.capitals
    assert all(capitals(text) == word for word, text in words.shipped_spellings.items())
