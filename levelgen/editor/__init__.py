"""The editor's web server and page. docs/editor.md describes them."""
