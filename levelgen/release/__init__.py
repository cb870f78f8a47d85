"""What players already have: freeze, repair, reroll and adopt."""
