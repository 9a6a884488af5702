"""Where an installation keeps its state, and where downloads are shared."""

import os
from pathlib import Path

import platformdirs


def is_root() -> bool:
    return os.geteuid() == 0


def home() -> Path:
    """The folder with one installation's database, files and secrets."""
    # PostgreSQL refuses to run as root, and its unprivileged user can't enter root's own folders.
    default = "/var/lib/madis" if is_root() else platformdirs.user_data_dir("madis")
    return _from_environment("MADIS_HOME", default)


def cache() -> Path:
    """The folder with downloaded programs and models, shared by all homes."""
    default = "/var/cache/madis" if is_root() else platformdirs.user_cache_dir("madis")
    return _from_environment("MADIS_CACHE", default)


def _from_environment(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().resolve()
