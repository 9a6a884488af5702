"""`python -m tests.upgrades.recording` has the release write the files in `tests/upgrades/0.1.0`.

Run it only to add to them. Every route, form and module that it names is the release's, so none is ever renamed.
It reads the release's tables through `rows.py`, which must then give the release's names.
"""
