"""Importing a module registers its stages."""
