"""The files that games read, each with its writer and its reader."""
