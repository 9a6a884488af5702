"""Sub-events, Pohl's methods and relevance."""
