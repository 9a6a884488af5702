"""Pohl et al.'s four sub-event methods, which cluster a fixed set of items at once."""
