"""Keeping an incident's sub-events current. `refreshing` loads SciPy, so only workers import it."""
