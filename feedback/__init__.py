"""Votes, flags, the affinity matrix and related items."""
