"""What the editor's page can ask for. Replies are plain data, as editor/page/api.js declares."""
