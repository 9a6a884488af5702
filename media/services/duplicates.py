"""Near-duplicates: every copy is kept, and the best one stands for them all."""

from django.db.models import Q
from pgvector.django import CosineDistance

from core.locks import lock
from core.rows import update_rows
from media.models import Features, Item, Source
from media.vision.hashing import are_close

# The hash finds candidates; the embedding only vetoes, such as the same view before and after a flood.
FARTHEST_EMBEDDING = 0.15


def lock_groups(incident_id: int) -> None:
    """Two workers with a copy each must see one another. Take this before locking any item."""
    lock("duplicates", incident_id)


def fold_duplicates(incident_id: int, pictures: list[Features]) -> list[int]:
    """Join each picture to the group of its copies. Returns the items whose standing changed."""
    changed: list[int] = []
    for features in pictures:
        if copies := _copies(incident_id, features):
            changed += _regroup([features.item_id, *copies])
    return changed


def group_of(item_ids: list[int]) -> Q:
    """Selects these items and all their copies."""
    pairs = Item.objects.filter(pk__in=item_ids).values_list("pk", "duplicate_of")
    leaders = [leader or pk for pk, leader in pairs]
    return Q(pk__in=leaders) | Q(duplicate_of__in=leaders)


def _copies(incident_id: int, features: Features) -> list[int]:
    if features.picture_hash is None:
        return []
    near = Features.objects.filter(hash_bands__overlap=features.hash_bands).exclude(pk=features.pk)
    hashes = near.values_list("pk", "picture_hash")
    close = [pk for pk, other in hashes if other is not None and are_close(features.picture_hash, other)]
    if not close:
        return []
    alike = Features.objects.filter(pk__in=close, item__incident=incident_id)
    alike = alike.alias(distance=CosineDistance("picture", features.picture))
    return list(alike.filter(distance__lte=FARTHEST_EMBEDDING).values_list("pk", flat=True))


def _regroup(item_ids: list[int]) -> list[int]:
    members = list(Item.objects.filter(group_of(item_ids)).order_by("id").select_for_update(no_key=True))
    best = max(members, key=_worth)
    hidden = any(member.hidden for member in members)  # a flagged picture doesn't come back by being sent again
    changed = []
    for member in members:
        standing = None if member is best else best.pk, hidden
        if (member.duplicate_of_id, member.hidden) != standing:
            member.duplicate_of_id, member.hidden = standing
            changed.append(member)
    update_rows(changed, ["duplicate_of", "hidden"])
    return [member.pk for member in changed]


def _worth(item: Item) -> tuple[bool, bool, bool, int, int]:
    """The camera's own file beats a forwarded copy, whichever came first, unless only the copy has a person's word."""
    is_corrected = Source.PERSON in (item.subject_source, item.place_source, item.position_source, item.time_source)
    has_position = item.lat is not None and item.position_source != Source.MACHINE
    return is_corrected, has_position, item.taken_at is not None, (item.width or 0) * (item.height or 0), -item.pk
