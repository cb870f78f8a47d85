"""The editor's web server and page. docs/reference/editor.md describes them."""
