"""words.txt and vulgar.txt: one line each, with no byte-order mark and no final newline."""

from levelgen.words.lexicon import Lexicon

WORDS_FILE, FILTER_FILE = "words.txt", "vulgar.txt"


def word_list_files(lexicon: Lexicon) -> dict[str, bytes]:
    listed = (f"{entry.id}:{entry.word}" for entry in lexicon.entries if entry.is_listed)
    return {WORDS_FILE: ":".join(listed).encode(), FILTER_FILE: ",".join(lexicon.filtered).encode()}
