"""What a user can choose. It imports nothing heavy, so forms can use it."""

from enum import StrEnum

MOST_CLUSTERS = 500
MOST_TERMS = 300
CENTRAL = 5


class Method(StrEnum):
    ONLINE = "online"
    SOM = "som"
    AGGLOMERATIVE = "agglomerative"
    GEO = "2pg"
    GEO_TIME = "2pgt"
