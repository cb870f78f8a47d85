"""What languages, packs, levels and faults are. Nothing here reads or writes a file."""
