"""Players' results: the readers of their files, their store and their statistics."""
