"""Writes, a file for each job."""
