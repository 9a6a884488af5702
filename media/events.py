# Items became ready, or their subject, place, time, duplicates or visibility changed. The targets are the items.
ITEMS_CHANGED = "items changed"
# Items that their senders marked urgent have arrived, and have not been analysed yet. The targets are the items.
URGENT_RECEIVED = "urgent items received"
