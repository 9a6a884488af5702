import numpy as np

from media.models import Features
from tests.factories import make_item


def vector(degrees):
    """Two of these have the cosine of the angle between them."""
    return np.pad([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], (0, 766))


def a_picture(incident, degrees=0, **fields):
    item = make_item(incident, **fields)
    Features.objects.create(item=item, picture=vector(degrees))
    return item
