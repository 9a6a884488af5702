"""Turns files, folders, ZIPs and tables into items and reports."""
