"""How long a call takes to become an alert while hundreds of uploads and downloads are stalled."""

import time

import numpy as np

from benchmarks.measuring import seconds, show, wait_until_idle
from tests.installation import Installation
from tests.madis.stalling import Phones, send_large_file

ROUNDS, CALLS, PHONES = 3, 20, 100


def main() -> None:
    with Installation() as home:
        home.up()
        token = home.add_user("crew", "responder", "stalls")[1]
        phones, api = Phones(home, token, "stalls"), home.client(token)
        download = send_large_file(api, phones.items)

        def call() -> None:
            ref = str(time.monotonic_ns())
            api.post(phones.items, json={"ref": ref, "caption": f"On the roof of house {ref}", "urgent": True})
            if not api.get("/api/v1/incidents/stalls/calls/", params={"ref": ref}).json()["results"]:
                raise SystemExit("A call has no alert.")

        def calls() -> list[float]:
            wait_until_idle(home)
            return [1000 * seconds(call) for _ in range(CALLS)]

        calls()
        idle, stalled = [], []
        for _ in range(ROUNDS):  # in turn, so that whatever else the machine does slows both alike
            idle += calls()
            with phones:
                count = sum(len(phones.stall_in_every_way(download)) for _ in range(PHONES))
                api.get(download)  # by when the others have filled their buffers, and have stalled
                stalled += calls()
        for name, times in {"an idle server": idle, f"{count} stalled connections": stalled}.items():
            show(f"From sending an urgent item to reading its alert, with {name}", float(np.median(times)), "ms")
            show("  the slowest", max(times), "ms", "2000")


if __name__ == "__main__":
    main()
