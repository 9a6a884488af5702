"""Sub-events, relevance, bursts, updates and briefings."""
