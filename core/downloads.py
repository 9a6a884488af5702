"""Programs and models that are fetched or built once, then used with no network."""

import asyncio
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from filelock import FileLock

from core import paths
from core.errors import Unavailable

CHANNEL = "conda-forge"

_only_looking = ContextVar("only_looking", default=False)


class _NotBuilt(Exception):
    pass


def cached(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `build` fills on first use. Put the version in the name."""
    folder = paths.cache() / name
    done = folder / ".complete"
    if done.exists():
        return folder
    if _only_looking.get():
        raise _NotBuilt
    with _readable_by_all():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not done.exists():
                sys.stderr.write(f"Preparing {name}, once only ...\n")
                # Built in place, because conda programs record the folder that they were installed in.
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(folder)
                os.sync()
                done.touch()
    return folder


def is_cached(folder_of: Callable[[], object]) -> bool:
    """Whether a function that calls `cached` would return without building anything."""
    token = _only_looking.set(True)
    try:
        folder_of()
    except _NotBuilt:
        return False
    finally:
        _only_looking.reset(token)
    return True


def hub_file(repository: str, revision: str, filename: str, into: Path) -> Path:
    """Download one file of a Hugging Face model, at a pinned commit."""
    from huggingface_hub import hf_hub_download

    with needing_network(repository):
        return Path(hf_hub_download(repository, filename, revision=revision, local_dir=into))


def install_programs(specs: list[str], into: Path) -> None:
    """Install conda-forge packages with their dependencies."""
    import rattler

    async def install() -> None:
        records = await rattler.solve([CHANNEL], specs, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(records, into, cache_dir=into / ".packages")

    with needing_network(", ".join(specs)):
        asyncio.run(install())
    shutil.rmtree(into / ".packages")


def download_package(path: str, sha256: str, into: Path) -> None:
    """Unpack one conda-forge package, such as `noarch/NAME-VERSION-BUILD.conda`, without its dependencies."""
    import rattler
    from rattler.package_streaming import download_and_extract

    url = f"{rattler.Channel(CHANNEL).base_url}{path}"

    async def download() -> None:
        digest, _ = await download_and_extract(rattler.Client.default_client(), url, into)
        if digest.hex() != sha256:
            raise ValueError("its checksum is not the pinned one")

    with needing_network(path):
        asyncio.run(download())


@contextmanager
def needing_network(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise Unavailable(f"Could not download {what}: {error}. Run `madis setup` once while online.") from error


@contextmanager
def _readable_by_all() -> Iterator[None]:
    """PostgreSQL's unprivileged user runs programs from the cache, whatever the caller's umask."""
    previous = os.umask(0o022)
    try:
        yield
    finally:
        os.umask(previous)
