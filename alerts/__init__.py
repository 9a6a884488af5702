"""Calls for help, bursts, and following them up."""
