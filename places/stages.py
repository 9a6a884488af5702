from core.jobs import Queue, Stage, follow, register
from places.events import EXTRACT_UPLOADED
from places.models import Extract


def import_extract(scope: int, extract_ids: list[int]) -> None:
    from places.services.extract_jobs import import_upload

    for extract in Extract.objects.filter(pk__in=extract_ids):
        import_upload(extract)


def import_failed(scope: int, extract_id: int, cause: str) -> None:
    from places.services.extract_jobs import give_up

    for extract in Extract.objects.filter(pk=extract_id):
        give_up(extract, cause)


IMPORT_EXTRACT = register(
    Stage("places.import-extract", import_extract, Queue.SLOW, seconds=7200, atomic=False, on_failure=import_failed)
)

follow(EXTRACT_UPLOADED, IMPORT_EXTRACT)
