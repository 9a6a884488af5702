"""Telling duty officers of calls, through Apprise."""
