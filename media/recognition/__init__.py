"""Giving items their subjects, from stored features. `items.classify_items` is the way in."""
