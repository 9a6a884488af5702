"""Writes to items: a photo meets `intake`, `looking`, `duplicates`, `understanding` and `corrections`."""
