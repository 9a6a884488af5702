"""Subjects and places."""
