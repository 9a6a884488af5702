from media.selectors.items import distinct_items, flagged_items, shown_items, visible_items

__all__ = ["distinct_items", "flagged_items", "shown_items", "visible_items"]
