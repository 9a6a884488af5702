"""A file for each job."""
