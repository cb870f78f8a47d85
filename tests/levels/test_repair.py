"""A repair keeps what players have found."""

from levelgen import Project
from levelgen.model.level import can_spell


def banned_from(game, words):
    """The levels before and after a ban on the frozen pack."""
    before = game.pack.levels
    game.run("freeze")
    game.run("words", "ban", *words)
    game.build()
    assert game.check()["faults"] == []
    return before, game.pack.levels


def test_the_other_words_stay_even_under_the_tiers_least(game):
    game.define(60, "words = 9\ndial_length = 7")
    game.build()
    levels = game.pack.levels.values()
    dial_words = {word for level in levels for word in level.board.words if len(word) == 7}
    words = {word for level in levels for word in sorted(level.board.words)[:2]} - dial_words
    before, after = banned_from(game, words)
    others = [(set(before[n].board.words) - words, set(after[n].board.words)) for n in before]
    assert sum(len(old & new) for old, new in others) >= 0.99 * sum(len(old) for old, _ in others)
    assert [level.dial for level in after.values()] == [level.dial for level in before.values()]


def test_a_level_that_loses_its_dial_word_keeps_as_many_as_any_dial_allows(game):
    game.define(15, "words = 7\ndial_length = 7")
    game.build()
    words = {w for level in game.pack.levels.values() for w in level.board.words if len(w) == 7}
    before, after = banned_from(game, words)
    lexicon = Project(game.root).compile("en").lexicon
    families = {lexicon.family(word) for word in words}
    dials = [e for e in lexicon.entries if 1 <= e.score <= 3 and families.isdisjoint(e.families)]
    for number, level in before.items():
        others = set(level.board.words) - words
        most = max(
            sum(
                can_spell(word, dial.word)
                and (word == dial.word or set(dial.families).isdisjoint(lexicon.families(word)))
                for word in others
            )
            for dial in dials
            if set(dial.word) & set(level.dial)
        )
        assert len(others.intersection(after[number].board.words)) >= most > 0, number


def test_a_dial_word_that_is_left_alone_stays_under_a_longer_dial(game):
    game.define(1, more='[[pin]]\nlevel = 1\nboard = "LEMON\\n..E..\\n..N.."')
    game.build()
    spelled = {entry.word for entry in Project(game.root).words("en").find("lemon")}
    _, after = banned_from(game, spelled - {"LEMON"})
    assert "LEMON" in after[1].board.words
