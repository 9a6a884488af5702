"""A fictional hurricane exercise, written out as the ordinary files that a real one would bring."""
