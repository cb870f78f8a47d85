"""Chooses each level's dial and words, and spaces their reuse.

Start with `planner`, which makes a pack's levels in order. For each level it gives an `order` to
the `maker`. The maker asks the `chooser` for a dial and its words, has the solver lay out that
`proposal`, and checks the board against the tier's `rules` and the pack's `history`. The chooser
rates dials with the compiled `kernel`, by the weights in `preferences`.
"""
