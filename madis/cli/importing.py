import click


@click.command("import")
def import_() -> None:
    """Import photos, videos, tables and reports."""
