"""The routes to sub-events and relevance."""
