"""The word database, and the index of what each dial spells."""
