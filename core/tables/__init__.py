"""Tables as people and spreadsheets save them: CSV, TSV and XLSX, read into rows with known column names."""

from core.tables.cells import parse_number
from core.tables.reading import SUFFIXES, Row, name_columns, read_table, starts_with_header

__all__ = ["SUFFIXES", "Row", "name_columns", "parse_number", "read_table", "starts_with_header"]
