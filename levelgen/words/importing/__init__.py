"""Reads word lists as people save and publish them."""
