"""Event detection by frequency (Castillo, section 6.4): counting terms, finding their bursts and grouping them."""
