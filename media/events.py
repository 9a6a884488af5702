# Items became ready, or their subject, place, time, duplicates or visibility changed. The targets are the items.
ITEMS_CHANGED = "items changed"
