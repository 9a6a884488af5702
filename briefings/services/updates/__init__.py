"""Keeping the timeline current: `candidates` stores the salient sentences, and `deciding` issues the novel ones."""
