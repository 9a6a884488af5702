"""The project: settings, URLs, Celery, the command line, the embedded services and the demo."""

__version__ = "0.1.0"
