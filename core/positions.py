"""What counts as a position on the earth, and its size."""

Position = tuple[float, float]

EARTH_RADIUS_KM = 6371
KM_PER_DEGREE = 111.195


def valid_position(lat: float | None, lon: float | None) -> Position | None:
    """None if it is incomplete or impossible, or exactly 0, 0, which devices write when they have no fix."""
    if lat is None or lon is None or not (abs(lat) <= 90 and abs(lon) <= 180) or lat == lon == 0:
        return None
    return lat, lon
