"""Situation reports: their text, claims, figures and links to items."""
