"""Telling a repeat or a forward of a call from another household's. No Django."""
