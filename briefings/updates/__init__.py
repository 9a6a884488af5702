"""Incremental update summarisation (Castillo, section 6.5): salient sentences, issued if they are novel."""
