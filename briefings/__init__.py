"""The timeline of updates, and the shift briefing."""
