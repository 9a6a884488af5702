"""Teaches the reader of `language.reader` from the files in `examples`. See docs/methods/reader.md."""
