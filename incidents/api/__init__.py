"""Signing in, and the gate to an incident's routes."""
