"""The project: settings, URLs, Celery, the command line, the embedded services and the demo."""

import gc

__version__ = "0.2.0"

# By default the collector runs so often that it takes a quarter of start-up, and of reading many rows.
gc.set_threshold(50_000, 20, 20)
