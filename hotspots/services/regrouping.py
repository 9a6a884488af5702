"""Joining the cells around a change afresh, and handing each sub-event's identity on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
from django.db.models import OuterRef, Subquery
from numpy.typing import NDArray

from core.rows import update_rows
from hotspots.models import Anchor, Cell, Lattice, Member, SubEvent
from hotspots.online.attaching import Profile
from hotspots.online.estimator import SMALLEST
from hotspots.online.grid import Grid
from hotspots.online.layer import Layer
from hotspots.online.linkage import link
from hotspots.online.observations import Integers

Group = list[Cell]


@dataclass
class Changes:
    """The sub-events whose members changed, and the new anchors of those that still have one."""

    subevents: set[int] = field(default_factory=set)
    anchors: list[Anchor] = field(default_factory=list)
    formerly: dict[tuple[int | None, int], int] = field(default_factory=dict)

    def remember(self, members: Iterable[Member]) -> None:
        """Note where members were before they left their cells, so that a sub-event can follow its items."""
        self.formerly |= {(m.item_id, m.layer): m.subevent_id for m in members if m.cell_id and m.subevent_id}


def grid_of(lattice: Lattice) -> Grid:
    return Grid(lattice.metres, lattice.seconds, lattice.growth, lattice.fineness)


def tally_of(cell: Cell) -> NDArray[np.int32]:
    return np.frombuffer(cell.tally, np.int32)


def _keys(cells: Iterable[Cell]) -> Integers:
    return np.array([cell.key for cell in cells], dtype=np.int64).reshape(-1, 5)


def _tallies(cells: Iterable[Cell]) -> NDArray[np.int32]:
    return np.array([tally_of(cell) for cell in cells])


def _size(cells: Iterable[Cell]) -> int:
    return sum(int(tally_of(cell)[0]) for cell in cells)


class Regrouping:
    """Widens from the touched cells until the groups at its edge come out as they were."""

    def __init__(self, lattice: Lattice, touched: list[Cell], changes: Changes) -> None:
        self.lattice, self.grid, self.changes = lattice, grid_of(lattice), changes
        self.touched = {cell.pk for cell in touched}
        self.changed = {cell.subevent_id for cell in touched if cell.subevent_id}
        Cell.objects.filter(pk__in=[cell.pk for cell in touched if not _size([cell])]).delete()
        self.cells = {cell.pk: cell for cell in touched if _size([cell])}
        self.surrounded: set[int] = set()

    def run(self, newcomers: Mapping[int, list[int | None]]) -> None:
        """`newcomers` holds, by cell, the sub-event that each member who just entered it comes from."""
        self._add_whole(self.changed, [])
        self._add_neighbours(self.cells.values())
        groups = self._changed_groups()
        while self._add_neighbours(cell for group in groups for cell in group):
            groups = self._changed_groups()
        self._store(groups, self._identities(groups, newcomers))

    def _add_whole(self, subevents: set[int], lone_cells: list[int]) -> None:
        for cell in Cell.objects.filter(subevent__in=subevents) | Cell.objects.filter(pk__in=lone_cells):
            self.cells.setdefault(cell.pk, cell)

    def _add_neighbours(self, cells: Iterable[Cell]) -> bool:
        """Bring in every group that borders on the cells. False if all were here already."""
        edge = [cell for cell in cells if cell.pk not in self.surrounded]
        self.surrounded.update(cell.pk for cell in edge)
        around = self.lattice.cells.filter(block__in=self.grid.blocks_around(_keys(edge)).tolist()).defer("tally")
        outside = [cell for cell in around if cell.pk not in self.cells]
        if not outside:
            return False
        near = self.grid.neighbours(_keys(outside), _keys(edge))
        border = [cell for cell, beside in zip(outside, near, strict=True) if beside]
        self._add_whole({cell.subevent_id for cell in border if cell.subevent_id}, [cell.pk for cell in border])
        return bool(border)

    def _changed_groups(self) -> list[Group]:
        cells = list(self.cells.values())
        cell_counts = Counter(cell.subevent_id for cell in cells)
        groups = defaultdict(list)
        for cell, number in zip(cells, link(self.grid, _keys(cells), _tallies(cells)).tolist(), strict=True):
            groups[number].append(cell)

        def is_as_before(group: Group) -> bool:
            subevent = group[0].subevent_id
            return (
                subevent not in self.changed
                and len(group) == (cell_counts[subevent] if subevent else 1)
                and all(cell.subevent_id == subevent and cell.pk not in self.touched for cell in group)
            )

        return [groups[number] for number in sorted(groups) if not is_as_before(groups[number])]

    def _identities(self, groups: list[Group], newcomers: Mapping[int, list[int | None]]) -> dict[int, int]:
        """The sub-event of each group large enough to be one, by the group's number.

        A sub-event goes on as the group that holds most of its items. Where two meet, the larger goes on.
        """
        large = [number for number, group in enumerate(groups) if _size(group) >= SMALLEST]
        overlaps: Counter[tuple[int, int]] = Counter()
        for number in large:
            for cell in groups[number]:
                origins = newcomers.get(cell.pk, [])
                overlaps.update((origin, number) for origin in origins if origin)
                if cell.subevent_id and (stayed := _size([cell]) - len(origins)):
                    overlaps[cell.subevent_id, number] += stayed
        identities: dict[int, int] = {}
        heirs: dict[int, int] = {}
        taken = set()
        for subevent, number in sorted(overlaps, key=lambda pair: (-overlaps[pair], pair)):
            heirs.setdefault(subevent, number)
            if number not in identities and subevent not in taken:
                identities[number] = subevent
                taken.add(subevent)
        new = [number for number in large if number not in identities]
        created = SubEvent.objects.bulk_create(SubEvent(incident_id=self.lattice.incident_id) for _ in new)
        identities.update(zip(new, (subevent.pk for subevent in created), strict=True))
        merged = [SubEvent(pk=old, merged_into_id=identities[heirs[old]]) for old in heirs.keys() - taken]
        update_rows(merged, ["merged_into"])
        return identities

    def _store(self, groups: list[Group], identities: dict[int, int]) -> None:
        moved = []
        for number, group in enumerate(groups):
            for cell in group:
                self.changed.update(filter(None, (cell.subevent_id, identities.get(number))))
                if cell.subevent_id != identities.get(number):
                    cell.subevent_id = identities.get(number)
                    moved.append(cell)
        update_rows(moved, ["subevent"])
        of_its_cell = Subquery(Cell.objects.filter(pk=OuterRef("cell")).values("subevent"))
        Member.objects.filter(cell__in=[cell.pk for cell in moved]).update(subevent=of_its_cell)
        if self.lattice.layer == Layer.COMPLETE:
            self.changes.anchors += [self._anchor(subevent, groups[number]) for number, subevent in identities.items()]
        self.changes.subevents |= self.changed

    def _anchor(self, subevent_id: int, cells: Group) -> Anchor:
        cells = sorted(cells, key=lambda cell: cell.key)
        profile = Profile.of(self.grid, _keys(cells), _tallies(cells))
        return Anchor(
            subevent_id=subevent_id,
            incident_id=self.lattice.incident_id,
            size=_size(cells),
            profile=profile.to_bytes(),
            z_from=profile.centre[2] - profile.radius,
            z_to=profile.centre[2] + profile.radius,
            seconds_from=profile.centre[3] - profile.span,
            seconds_to=profile.centre[3] + profile.span,
        )
