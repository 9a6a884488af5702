"""Importing tables, folders of files and ZIPs over HTTP."""
