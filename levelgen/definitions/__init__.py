"""Level definitions: one TOML file a language."""
