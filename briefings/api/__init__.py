"""The routes to updates and the briefing."""
