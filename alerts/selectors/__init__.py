"""Reads, a file for each job."""
