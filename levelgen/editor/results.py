"""Imports a file of players' results that the page has sent, for one pack or for all."""

from pathlib import Path

from levelgen.editor.session import Session
from levelgen.editor.views import Json
from levelgen.results.intake import NoResults
from levelgen.results.statistics import ResultsImport
from levelgen.support.errors import LevelgenError, counted

# The page has these choices in place of the command's options.
CHOICES = {"Pass --add": "Choose “Add”", "--force": "“Replace anyway”"}


def import_results(session: Session, file: Path, name: str, pack: str, how: str) -> Json:
    """`name` is what the designer calls the file. With no `pack`, each takes the rows that name it.

    `how` is "replace", "add" or "force". A pack that refuses the file does not stop the others.
    """
    notes, refusals = [], []
    for each in [session.known(pack)] if pack else _packs_with_results(session):
        try:
            read = session.project.import_results(
                each, file, add=how == "add", force=how == "force", named_only=not pack
            )
        except LevelgenError as error:
            if pack or not isinstance(error, NoResults):
                refusals.append(_in_the_pages_words(str(error).replace(str(file), name)))
            continue
        notes.append(f"{session.title(each)}: imported {_amounts(read)}.")
        notes += [note for note in read.notes if pack or not _is_about_others(note)]
    if not notes and not refusals:
        refusals.append(f"{name}: names none of the packs or languages. Choose its pack.")
    return {"notes": notes, "refusals": list(dict.fromkeys(refusals))}


def _packs_with_results(session: Session) -> list[str]:
    """A variant's results are kept with those of its base."""
    listings = {
        name: session.workspace.definition(name).pack.listing for name in session.pack_names()
    }
    return [name for name, listing in listings.items() if not (listing and listing.base)]


def _is_about_others(note: str) -> bool:
    return "for other packs" in note or "for other languages" in note


def _amounts(read: ResultsImport) -> str:
    parts = []
    if read.levels:
        parts.append(f"{counted(read.starts, 'start')} on {counted(read.levels, 'level')}")
    if read.refused_words:
        parts.append(counted(read.refused_words, "refused word"))
    return " and ".join(parts)


def _in_the_pages_words(message: str) -> str:
    for option, choice in CHOICES.items():
        message = message.replace(option, choice)
    return message
