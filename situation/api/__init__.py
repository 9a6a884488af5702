"""The routes to sub-events, relevance, alerts, updates and the briefing."""
