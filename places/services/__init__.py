"""Admins' changes to the places."""
