"""Makes the shipped word lists and the database from their sources. Users never need this."""
