"""Places and subjects, and finding both in text."""
