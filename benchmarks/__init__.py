"""Measures speed and quality beside the alternatives."""
