"""Writes to items: `intake`, `analysis`, `duplicates` and `corrections`, in the order that a photo meets them."""
