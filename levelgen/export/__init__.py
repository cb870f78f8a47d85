"""Each file format's writer and reader, and safe writing."""
