"""A tablet and a browser, for a server of either version."""

import re
import time

import httpx

STALLED_SECONDS = 60
LONGEST_SECONDS = 600


class Tablet(httpx.Client):
    """The API of one incident. Paths that begin with a slash are the whole server's."""

    def __init__(self, installation, token, incident="odalys"):
        super().__init__(headers={"Authorization": f"Bearer {token}"}, timeout=120)
        self._start = httpx.URL(f"{installation.url}/api/v1/incidents/{incident}/")

    def build_request(self, method, url, **options):
        return super().build_request(method, self._start.join(url), **options)

    def read(self, path, **query):
        return succeeded(self.get(path, params=query or None)).json()

    def every(self, path, **query):
        page = self.read(path, **query)
        return page["results"] + (self.every(page["next"]) if page.get("next") else [])

    def write(self, path, method="POST", **body):
        answer = succeeded(self.request(method, path, json=body))
        return answer.json() if answer.content else None

    def upload(self, path, file, **fields):
        return succeeded(self.post(path, data=fields, files={"file": (file.name, file.read_bytes())})).json()

    def jobs(self):
        """How many are waiting, running and failed. It takes an admin's token."""
        gauges = re.findall(r"^madis_jobs_(waiting|running|failed) (\d+)", succeeded(self.get("/metrics")).text, re.M)
        return {state: int(count) for state, count in gauges}


class Browser(httpx.Client):
    """The console and the admin."""

    def __init__(self, installation, cookies=None):
        super().__init__(base_url=installation.url, cookies=cookies, timeout=120)

    def sign_in(self, name, password):
        self.page("/sign-in/")
        self.submit("/sign-in/", username=name, password=password)
        return self

    def page(self, path):
        return succeeded(self.get(path)).text

    def send_form(self, path, **fields):
        return self.post(path, data=fields, headers={"X-CSRFToken": self.cookies["csrftoken"]})

    def submit(self, path, **fields):
        """A form that is accepted leads to another page."""
        answer = self.send_form(path, **fields)
        assert answer.status_code == 302, re.findall(r'class="errorlist.*', answer.text) or answer


def succeeded(answer):
    assert answer.is_success, f"{answer.request.url}: {answer.status_code} {answer.text[:500]}"
    return answer


def wait_for_workers(installation, admin):
    """Until no job is left. One whose stage no worker knows would wait for ever, so that is told early."""
    began = last_busy = time.monotonic()
    while (jobs := admin.jobs())["waiting"] or jobs["running"]:
        now = time.monotonic()
        last_busy = now if jobs["running"] else last_busy
        is_stuck = now - last_busy > STALLED_SECONDS or now - began > LONGEST_SECONDS
        assert not is_stuck, f"The workers leave these jobs undone:\n{installation.run('status').stdout}"
        time.sleep(0.3)
