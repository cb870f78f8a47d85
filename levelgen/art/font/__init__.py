"""Makes bitmap fonts from a typeface."""
