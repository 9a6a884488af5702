"""The gazetteer, areas, finding places in text and from positions, and the map's layers."""
