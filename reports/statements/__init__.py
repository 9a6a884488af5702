"""Reads what a report says happened where, from its parsed passages. Nothing here imports Django."""
