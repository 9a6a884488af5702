"""Votes, flags, related photos and the changes feed."""
