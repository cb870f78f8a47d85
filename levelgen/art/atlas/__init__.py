"""Makes texture atlases from sprites."""
