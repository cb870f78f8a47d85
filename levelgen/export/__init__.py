"""The file formats, and safe writing."""
