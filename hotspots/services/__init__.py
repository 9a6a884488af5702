"""Keeping an incident's sub-events current. It loads SciPy, so only workers import it."""
