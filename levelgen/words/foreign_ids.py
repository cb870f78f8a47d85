"""Makes room for the ids of another generator's database, which its levels and saves hold."""

from contextlib import suppress

from levelgen.model.lexicon import BANNED, Entry
from levelgen.support.errors import LevelgenError, counted
from levelgen.words.editor import Editor
from levelgen.words.ids import new_id
from levelgen.words.row_values import read_id, read_score
from levelgen.words.word_table import WordTable


def take_ids(editor: Editor, table: WordTable, *, is_released: bool) -> list[str]:
    """Returns a note if any of our ids had to change."""
    theirs = []
    for row in table.rows:
        with suppress(LevelgenError):  # the import itself reports the row
            number, score = read_id(table.cell(row, "id")), read_score(table.cell(row, "score"))
            word = editor.spellings(table.cell(row, "word"))[0]
            if number and score is not None and score >= BANNED:
                theirs.append(Entry(number, word, score, word))
    clashes = _clashing(editor, theirs)
    if not clashes or len({entry.id for entry in theirs}) < len(theirs):
        return []
    if is_released:
        raise LevelgenError(
            f"{table.source}: {counted(len(clashes), 'word')}, such as {clashes[0].word}, cannot "
            "have their ids, since our released levels depend on ours. Import the database in a "
            "new workspace, or save its words and scores as CSV without the ids."
        )
    renumbered = counted(_give_way(editor, theirs), "word")
    return [f"The database's ids come first, so the id of {renumbered} in our list changes."]


def _clashing(editor: Editor, theirs: list[Entry]) -> list[Entry]:
    """Their entries whose id is another word's here, or whose word has another id."""
    firsts = {entry.word: entry.id for entry in reversed(theirs)}
    return [
        entry
        for entry in theirs
        if editor.owner(entry.id) != entry.word
        and (editor.owner(entry.id) or editor.id_of(entry.word) or firsts[entry.word] != entry.id)
    ]


def _give_way(editor: Editor, theirs: list[Entry]) -> int:
    """Gives our words their ids, and new ones to those in the way. Returns how many changed."""
    ours, first_ids = editor.current(), {entry.word: entry.id for entry in reversed(theirs)}
    taken = {entry.id for entry in theirs}
    used = taken | ours.by_id.keys()
    entries = []
    for entry in ours.entries:
        if entry.word in first_ids:
            if entry is ours.by_word[entry.word]:
                entries.append(entry._replace(id=first_ids[entry.word]))
        elif entry.id in taken:
            entries.append(entry._replace(id=new_id(entry.word, used)))
            used.add(entries[-1].id)
        else:
            entries.append(entry)
    renumbered = sum(ours.by_id.get(entry.id) != entry for entry in entries)
    # Their levels may use a word under either of two ids.
    entries += [e._replace(adopted=True) for e in theirs if e.id != first_ids[e.word]]
    new = [e for e in theirs if e.id == first_ids[e.word] and e.word not in ours.by_word]
    already = len(editor.changes)
    editor.replace_all([*entries, *new])
    added = {entry.id for entry in new}
    editor.changes[already:] = [
        change for change in editor.changes[already:] if change.after and change.after.id in added
    ]
    return renumbered
