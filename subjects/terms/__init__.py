"""Subjects' terms: their notation, and finding them in parsed text. Nothing here imports Django."""
