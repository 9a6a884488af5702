"""Finding the places in a table's column, whose rows explain each other."""
