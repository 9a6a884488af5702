"""Importing a module registers its admin pages."""
