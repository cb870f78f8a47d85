"""Lays words out as a crossword. It knows nothing of languages, databases or files.

Callers give a `request` to `solver.Solver`. It tries the fast `beam` search first, and turns to the
exact `cpsat` solver when that fails or a proof is wanted.
"""
