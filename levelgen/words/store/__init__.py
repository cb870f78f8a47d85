"""Where words are kept: the text files that git merges, and the database made from them."""
