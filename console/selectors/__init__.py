"""Arrangements that only pages need. Each starts from the other apps' selectors, and reads a bounded number of rows."""
