"""A temporary installation that a benchmark uses from its own process."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def empty_home(kept: Path | None = None) -> Iterator[None]:
    """A migrated database, a broker and a ready Django, with no workers. Import models only inside the block."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)  # under root, PostgreSQL runs as another user
        for outside in ("DATABASE_URL", "CELERY_BROKER_URL", "MADIS_S3_BUCKET"):
            os.environ.pop(outside, None)
        os.environ["MADIS_HOME"] = str(kept or Path(scratch) / "home")
        from madis.embedded.stack import Stack

        with Stack() as stack:
            stack.start_broker()
            yield
