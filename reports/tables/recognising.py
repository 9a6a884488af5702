"""What can be told of a table with no gazetteer."""

from reports.tables.entries import entries_of
from reports.tables.labels import Words, measure_of, words_of
from reports.tables.layout import Role, Table
from reports.tables.rows import Owner, Whose, is_total


def counts_a_measure(table: Table) -> bool:
    owners = [Owner(Whose.SOME)] * len(table.rows)
    entries = entries_of(table, owners, lambda listed, kind: [None] * len(listed), lambda label: "")
    return any(entry.measure for entry in entries.found) or bool(table.columns(Role.NUMBERS) and _lists_measures(table))


def has_totals_row(table: Table) -> bool:
    return any(is_total(cell.text) for row in table.rows for cell in list(row.cells.values())[:2])


def has_a_row_for_each_place(table: Table) -> bool:
    """Of counties or regions. A town and some words about it may as well be a message."""
    columns = [column for column in table.columns(Role.NAMES) if words_of(column).has("region", "county")]
    names = {tuple(row.cells[column].text for column in columns if column in row.cells) for row in table.rows}
    return len(names) == len(table.rows) > 1


def names_only_measures(table: Table, column: str) -> bool:
    """Whether its cells are mostly bare labels, such as "Houses destroyed", and not people's words."""
    texts = [row.cells[column].text for row in table.rows if column in row.cells]
    return 2 * sum(not words_of(text).unknown and not any(map(str.isdigit, text)) for text in texts) > len(texts)


def _lists_measures(table: Table) -> bool:
    """As where places head the columns."""
    cells = (row.cells[column] for row in table.rows for column in table.columns(Role.LABELS) if column in row.cells)
    return any(measure_of(words_of(cell.text), Words()) for cell in cells)
