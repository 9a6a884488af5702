"""The subject tree, its terms and synonyms, and finding them in text."""
