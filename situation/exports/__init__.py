"""Importing a module registers its exports."""
