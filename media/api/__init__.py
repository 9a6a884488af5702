"""Items and their files."""
