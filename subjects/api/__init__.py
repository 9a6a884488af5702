"""The subject tree."""
