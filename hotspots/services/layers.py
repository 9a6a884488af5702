"""One layer's scales and cells, as members come and go."""

from collections import defaultdict
from dataclasses import asdict

import numpy as np

from core.rows import update_rows
from hotspots.models import Cell, Lattice, Member
from hotspots.online.estimator import enters_a_cell
from hotspots.online.grid import SAMPLE, Grid, tallies
from hotspots.online.layer import Layer
from hotspots.online.observations import RANKS
from hotspots.services.members import observations
from hotspots.services.regrouping import Changes, Regrouping, grid_of, tally_of


def refit(incident_id: int, layer: Layer, changed: list[Member]) -> bool:
    """Find the layer's scales again if any of `changed` is in its sample. True if they are now different."""
    ranks = [member.rank for member in changed if member.layer == layer]
    if not ranks:
        return False
    lattice = Lattice.objects.filter(incident=incident_id, layer=layer).first()
    if lattice and min(ranks) > lattice.last_rank:
        return False
    members = Member.objects.filter(incident=incident_id, layer=layer).order_by("rank", "z", "seconds")
    sample = list(members.values_list("x", "y", "z", "seconds", "rank")[:SAMPLE])
    at = np.array([row[:4] for row in sample]).reshape(-1, 4)
    grid = Grid.fit(at[:, :3], at[:, 3], np.array([row[4] for row in sample]))
    last_rank = sample[-1][4] if len(sample) == SAMPLE else RANKS
    Lattice.objects.update_or_create(
        incident_id=incident_id, layer=layer, defaults=asdict(grid) | {"last_rank": last_rank}
    )
    return lattice is None or grid != grid_of(lattice)


def rebuild(incident_id: int, layer: Layer, changes: Changes) -> None:
    """Lay every member out in new cells."""
    lattice = Lattice.objects.get(incident=incident_id, layer=layer)
    members = list(Member.objects.filter(incident=incident_id, layer=layer, is_attached=False))
    changes.subevents.update(lattice.cells.exclude(subevent=None).values_list("subevent", flat=True))
    changes.remember(members)
    lattice.cells.all().delete()
    move(incident_id, layer, [], members, changes)


def move(incident_id: int, layer: Layer, leaving: list[Member], entering: list[Member], changes: Changes) -> None:
    """Take members out of their cells and put others in, then regroup."""
    leaving = [member for member in leaving if member.layer == layer and member.cell_id]
    entering = [member for member in entering if member.layer == layer]
    entering = [member for member, fits in zip(entering, enters_a_cell(observations(entering)), strict=True) if fits]
    if not leaving and not entering:
        return
    lattice = Lattice.objects.get(incident=incident_id, layer=layer)
    grid = grid_of(lattice)
    member_keys, shares = grid.place(observations(leaving + entering))
    keys, cell_of = np.unique(member_keys, axis=0, return_inverse=True)
    gone = len(leaving)
    change = tallies(shares[gone:], cell_of[gone:], len(keys)) - tallies(shares[:gone], cell_of[:gone], len(keys))

    blocks = grid.blocks(keys).tolist()
    stored = {tuple(cell.key): cell for cell in lattice.cells.filter(block__in=set(blocks))}
    cells = []
    for key, block, difference in zip(keys.tolist(), blocks, change, strict=True):
        cell = stored.get(tuple(key)) or Cell(
            lattice_id=lattice.pk, key=key, block=block, tally=bytes(difference.nbytes)
        )
        cell.tally = (tally_of(cell) + difference).tobytes()
        cells.append(cell)
    update_rows([cell for cell in cells if cell.pk], ["tally"])
    Cell.objects.bulk_create([cell for cell in cells if not cell.pk], batch_size=2000)

    newcomers = defaultdict(list)
    for member, row in zip(entering, cell_of[gone:], strict=True):
        newcomers[cells[row].pk].append(changes.formerly.get((member.item_id, layer)))
    Regrouping(lattice, cells, changes).run(newcomers)
    for member, row in zip(entering, cell_of[gone:], strict=True):
        member.cell_id, member.subevent_id = cells[row].pk, cells[row].subevent_id
    update_rows(entering, ["cell", "subevent"])
