"""Two solvers behind `solver.Solver`. They know nothing of languages, databases or files."""
