"""Starts a language: its words, its definitions file and its menus' text."""

from collections import Counter
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from levelgen.definitions import PackRules, load_definition
from levelgen.definitions.language import definition_text
from levelgen.definitions.workspace import LANGUAGE_CODE, Workspace
from levelgen.model.language import Language
from levelgen.model.lexicon import BONUS_ONLY, EASIEST, HARD, Lexicon
from levelgen.model.limits import GUESS_LENGTH
from levelgen.model.options import BuildOptions
from levelgen.model.outcomes import NewLanguage
from levelgen.plan.index import WordIndex
from levelgen.plan.tier_fit import Fit, fit_tiers
from levelgen.project.words import MAX_CREDIT_BYTES
from levelgen.review.menu_text import shipped_text
from levelgen.support.errors import LevelgenError, counted
from levelgen.support.package import PACKAGE, further_languages
from levelgen.support.progress import Progress
from levelgen.support.text_files import read_text, write_whole
from levelgen.words.editor import editing
from levelgen.words.importing.importer import ImportOptions, import_table
from levelgen.words.starting.alphabet import Customs
from levelgen.words.starting.source import draft_language

FIRST_LEVELS = 1000  # enough to release, and few enough to plan while the user waits


def new_language(
    workspace: Workspace,
    code: str,
    words: Path,
    frequencies: Path | None,
    keyboard: str | None,
    credit: Path | None,
    progress: Progress,
) -> NewLanguage:
    """The definitions file is written last, so a run that is cut short can simply be repeated."""
    _refuse_code(workspace, code)
    if code in further_languages():
        progress.note(f"levelgen ships a finished {code}: see `levelgen language add {code}`.")
    database, customs = workspace.writable_db(), Customs.of(code, keyboard)
    credits = (
        {credit.name: read_text(credit, MAX_CREDIT_BYTES, customs.code_page)} if credit else {}
    )
    draft = draft_language(code, customs, words, frequencies, progress)
    language, table = draft.language, draft.table
    with editing(database, language, progress=progress) as editor:
        # Whatever was reviewed under an earlier definitions file stays as it is.
        reviewed = {entry.word for entry in editor.lexicon.entries if entry.approved}
        capitals = language.alphabet.capitals
        table.rows = [r for r in table.rows if capitals(table.cell(r, "word")) not in reviewed]
        options = ImportOptions(skip_unplayable=True, is_released=bool(reviewed))
        notes = import_table(editor, table, options).notes
        for name, text in (credits | draft.credits).items():
            editor.put_credit(f"words_{code}/{name}", text)
        lexicon = editor.current()
        fit = _fitted(language, lexicon, workspace.seed, progress)
    for note in [*notes, *_fit_notes(fit)]:
        progress.note(note)

    text_file = workspace.own_runtime / "text" / f"{code}.json"
    if not text_file.exists():
        source = next(filter(Path.is_file, (shipped_text(customs.base), shipped_text())))
        write_whole(text_file, source.read_bytes())
    has_answers = any(
        len(e.word) == GUESS_LENGTH and EASIEST <= e.score < HARD for e in lexicon.entries
    )
    start = date.today() if has_answers else None
    path = workspace.own_definitions / f"{code}.toml"
    write_whole(path, definition_text(language, fit.tiers, fit.last_level or 1, start).encode())
    scores = Counter(min(entry.score, EASIEST) for entry in lexicon.entries)
    return NewLanguage(path, text_file, scores[EASIEST], scores[BONUS_ONLY], fit.last_level)


def _refuse_code(workspace: Workspace, code: str) -> None:
    if not LANGUAGE_CODE.fullmatch(code):
        raise LevelgenError(f"{code[:40]!r} is not a language's code. Use one such as de or pt-BR.")
    if workspace.is_named(code):
        raise LevelgenError(f"{code} is the name of a pack. Choose another code.")
    # SQLite's tables, and files on Windows and macOS, ignore letter case.
    for folder in (workspace.own_definitions, PACKAGE / "definitions"):
        for path in folder.glob("*.toml"):
            if path.stem.lower() == code.lower():
                raise LevelgenError(
                    f"{path}: the language {path.stem} is there already. Add words to it with "
                    "`levelgen words import`, or choose another code."
                )


def _fitted(language: Language, lexicon: Lexicon, seed: int, progress: Progress) -> Fit:
    with TemporaryDirectory() as folder:
        path = Path(folder) / f"{language.code}.toml"

        def rules_of(fit: Fit) -> PackRules:
            path.write_text(definition_text(language, fit.tiers, fit.last_level, None), "utf-8")
            return load_definition(path).pack

        index = WordIndex(lexicon, language.alphabet)
        return fit_tiers(rules_of, index, FIRST_LEVELS, seed, BuildOptions().threads, progress)


def _fit_notes(fit: Fit) -> list[str]:
    if fit.last_level == FIRST_LEVELS:
        return []
    levels = f"only {counted(fit.last_level, 'level')}" if fit.last_level else "no level"
    return [
        f"Warning: these words are enough for {levels}. Import more, and then raise last_level "
        "in the definitions file."
    ]
