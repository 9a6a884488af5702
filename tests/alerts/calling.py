"""Calls for help, sent as a device sends them."""

import itertools

_numbers = itertools.count(1)


def call(client, caption="Family on the roof", **fields):
    """Sends an urgent message, and returns its alert as the API gives it."""
    ref = fields.pop("ref", f"call-{next(_numbers)}")
    sent = client.post("items/", {"ref": ref, "caption": caption, "urgent": True} | fields)
    assert sent.status_code == 201, sent.content
    [own] = client.rows("calls/", ref=ref)
    return client.read(f"alerts/{own['alert']}/")


def decide(manager, alert, state, **fields):
    return manager.put(f"alerts/{alert['id']}/state/", {"state": state} | fields)


def calls(client):
    return client.rows("alerts/", kind="urgent")
