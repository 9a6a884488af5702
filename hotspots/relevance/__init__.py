"""Zoppi et al.'s relevance labelling."""
