"""Figures in tables and key-figure boxes. Nothing here imports Django.

`labels` reads what a header counts, and `values` a cell's number. `layout` gathers rows into tables and tells what
each column is for. `rows` and `entries` give each number its place and its measure, `choosing` picks those that
stand, and `figures` runs them all.
"""
