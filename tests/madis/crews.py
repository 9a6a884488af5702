"""Several clients that upload as tablets do: each item again and again, until it is acknowledged."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.factories import make_photo
from tests.installation import wait_for

TOWNS = {"Tampa": (27.95, -82.46), "Sarasota": (27.34, -82.53), "Miami": (25.77, -80.19)}
SIGHTS = ["The street is flooded", "Trees are down", "Power lines are down"]


def upload(client, incident, number):
    """Every other item is a photo, and the rest are messages."""
    lat, lon = list(TOWNS.values())[number // 2 % 3]
    fields = {"ref": f"item-{number}", "caption": SIGHTS[number // 6 % 3], "lat": lat, "lon": lon}
    files = {} if number % 2 else {"file": (f"{number}.jpg", make_photo(number).read())}
    return client.post(f"/api/v1/incidents/{incident}/items/", data=fields, files=files)


def upload_until_acknowledged(client, incident, number):
    def is_acknowledged():
        try:
            response = upload(client, incident, number)
        except httpx.TransportError:
            return False
        assert response.status_code in (200, 201, 503), response.text
        return response.is_success

    wait_for(is_acknowledged)


class Crews:
    """Uploads for as long as the `with` block lasts. `count` items have then been acknowledged."""

    def __init__(self, installation, token, incident, size=3, pause=0.3):
        self.count, self._lock, self._done = 0, threading.Lock(), threading.Event()
        self._pool = ThreadPoolExecutor(size)
        self._crews = [self._pool.submit(self._work, installation.client(token), incident, pause) for _ in range(size)]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._done.set()
        for crew in self._crews:
            crew.result()

    def _work(self, client, incident, pause):
        while not self._done.is_set():
            with self._lock:
                number, self.count = self.count, self.count + 1
            upload_until_acknowledged(client, incident, number)
            time.sleep(pause)
