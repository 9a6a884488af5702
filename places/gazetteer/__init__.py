"""The world's countries, regions, counties and towns, by name and by position. Imports no Django."""
