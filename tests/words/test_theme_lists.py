"""A theme's words, as designers jot them down."""

import pytest

from levelgen.support.progress import CallbackProgress
from levelgen.words.importing.theme_list import read_theme_list
from tests.words.desk import language_of


def read(folder, text):
    notes, path = [], folder / "theme.txt"
    path.write_text(text, "utf-8")
    words = read_theme_list(path, language_of("en"), CallbackProgress(None, notes.append))
    return words, "\n".join(notes)


@pytest.mark.parametrize(
    "text",
    [
        "owl - a bird of the night\nfox - a red, wild dog\nelk - a deer\n",
        "Forest terms\n\nowl: a bird, awake at night\nfox – a wild dog\nelk (a deer)\n",
        "owl\ta night bird\nfox\ta wild dog\nelk\ta big deer\n",
        "Forest Word List\n\n1. owl\n2. fox\n3. elk\n",
        "Forest Word List\n1) owl\n2) fox\n3) elk\n",
        "Birds\n• owl\nBeasts\n• fox\n• elk\n",
        "Birds:\nowl\n\nBeasts: fox, elk\n",
        "A\nowl fox elk\nB\nowl fox elk\n",
        "Our forest words\n\nowl fox elk\n",
        "Words\nowl\nfox\nelk\n",
        '["owl", "fox", "elk"]',
    ],
)
def test_titles_headings_and_definitions_are_no_theme_words(tmp_path, text):
    assert read(tmp_path, text)[0] == ["owl", "fox", "elk"]


@pytest.mark.parametrize(
    "text",
    [
        "1. owl\n2. red deer\n3. wild boar\n4. fox\n",
        "owl\nred deer\nwild boar\nfox\n",
        "owl, red deer, wild boar, fox",
        "word\nowl\nred deer\nwild boar\nfox\n",
    ],
)
def test_a_phrase_is_named_and_never_split(tmp_path, text):
    words, notes = read(tmp_path, text)
    assert words == ["owl", "fox"]
    assert "no phrase: 'red deer', 'wild boar'" in notes
