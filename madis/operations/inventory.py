"""Which stored files the database refers to, and whether they are all there and unaltered."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from django.core.files.storage import default_storage

from core.files import storage_outages
from core.jobs import enqueue, in_bulk
from media import stages
from media.models import Item
from media.models.uploads import PARTS_FOLDER
from media.renditions import Rendition, renditions_of
from places.models import Extract
from reports.models import Report


@dataclass(frozen=True)
class StoredFile:
    key: str
    owner: str  # for people, such as "item IMG_0001.JPG of milton"
    sha256: str = ""  # renditions have none, since they can be made again


@dataclass(frozen=True)
class Finding:
    kind: str  # missing, altered or orphaned
    key: str
    owner: str = ""

    def __str__(self) -> str:
        return f"{self.kind}: {self.key}{f' ({self.owner})' if self.owner else ''}"


def referenced_files() -> dict[str, StoredFile]:
    files = [
        StoredFile(key, f"report {name} of {slug}", sha256)
        for key, sha256, name, slug in Report.objects.values_list("original", "sha256", "file_name", "incident__slug")
    ]
    waiting = Extract.objects.exclude(upload="").values_list("upload", "file_name")
    files += [StoredFile(key, f"extract {name}") for key, name in waiting]
    items = Item.objects.exclude(original="").select_related("incident")
    for item in items.only("ref", "original", "sha256", "width", "is_playable", "incident__slug").iterator():
        owner = f"item {item.ref} of {item.incident.slug}"
        files.append(StoredFile(item.original, owner, item.sha256))
        files += [StoredFile(rendition.key(item), owner) for rendition in renditions_of(item)]
    return {file.key: file for file in files}


def verify(referenced: dict[str, StoredFile]) -> Iterator[Finding | None]:
    """One result for each referenced file, None where it is sound, and then the orphans."""
    with storage_outages():
        present = set(_keys_under(""))
        for file in referenced.values():
            if file.key not in present:
                yield Finding("missing", file.key, file.owner)
            else:
                yield None if _is_intact(file) else Finding("altered", file.key, file.owner)
    # Looked up afresh, because uploads and renditions that were under way have their rows by now.
    strays = {key: PurePosixPath(key).name[:64] for key in sorted(present - referenced.keys())}
    hashes = set(strays.values())
    known = {*Item.objects.filter(sha256__in=hashes).values_list("sha256", flat=True)}
    known |= {*Report.objects.filter(sha256__in=hashes).values_list("sha256", flat=True)}
    yield from (Finding("orphaned", key) for key, sha256 in strays.items() if sha256 not in known)


def remake_renditions(keys: list[str]) -> int:
    """Queue the items whose renditions are among `keys`. Returns how many there are."""
    hashes = {PurePosixPath(key).name[:64] for key in keys if key.endswith(tuple(Rendition))}
    items = list(Item.objects.filter(sha256__in=hashes).values_list("incident", "pk"))
    with in_bulk():
        for incident_id, item_id in items:
            enqueue(stages.LOOK.name, incident_id, [item_id])
    return len(items)


def _is_intact(file: StoredFile) -> bool:
    if not file.sha256:
        return default_storage.size(file.key) > 0
    with default_storage.open(file.key) as stream:
        digest = hashlib.sha256()
        for chunk in stream.chunks(1 << 20):
            digest.update(chunk)
    return digest.hexdigest() == file.sha256


def _keys_under(folder: str) -> Iterator[str]:
    if folder == PARTS_FOLDER:  # unfinished uploads, which are swept by themselves
        return
    folders, names = default_storage.listdir(folder)
    yield from (str(PurePosixPath(folder, name)) for name in names)
    for inner in folders:
        yield from _keys_under(str(PurePosixPath(folder, inner)))
