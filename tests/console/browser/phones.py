"""A responder's phone, on a network that a test can take away, and a manager's API."""

import ssl
from contextlib import closing, contextmanager

import httpx
from playwright.sync_api import expect

from tests.console.browser.conftest import PATIENCE_MS
from tests.console.browser.site import Coverage, sign_in
from tests.factories import make_photo

SARASOTA = {"latitude": 27.3364, "longitude": -82.5307}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "timezone_id": "America/New_York"}
PHONE |= {"geolocation": SARASOTA, "permissions": ["geolocation"]}
# Safari at its worst: no sending with the page closed, no AbortSignal.timeout, and a stored file sent as no bytes.
AS_AN_IPHONE = """
delete ServiceWorkerRegistration.prototype.sync;
delete AbortSignal.timeout;
const browsersFetch = fetch;
const holdsFile = (body) => [...(body instanceof FormData ? body.values() : [body])].some((one) => one instanceof Blob);
window.fetch = (url, options) => browsersFetch(url, holdsFile(options?.body) ? { ...options, body: "" } : options);
"""


def photo(seed, padding=b"", **exif):
    return {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": make_photo(seed, **exif).read() + padding}


@contextmanager
def managing(site, name, slug):
    token = site.add_user(name, "manager", slug)[1]
    [authority] = site.home.rglob("authority.crt")
    options = {"verify": ssl.create_default_context(cafile=authority), "headers": {"Authorization": f"Bearer {token}"}}
    with httpx.Client(base_url=f"{site.url}/api/v1/incidents/{slug}/", timeout=60, **options) as api:
        api.patch("", json={"area": ["US-FL"]}).raise_for_status()
        yield api


class Phone:
    def __init__(self, page, coverage, name):
        self.page, self.coverage, self.name = page, coverage, name

    def open(self, slug):
        self.page.goto(f"/incidents/{slug}/capture/")
        expect(self.page.get_by_text("Ready to work with no connection.")).to_be_visible()

    def send(self, words="", *, camera=None, gallery=None, urgent=False, is_here=False):
        for label, files in {"Take a photo": camera, "From the gallery": gallery}.items():
            if files:
                self.page.get_by_label(label).set_input_files(files)
        self.page.get_by_label("What do you see?").fill(words)
        self.page.get_by_label("Urgent").set_checked(urgent)
        if is_here:
            self.page.get_by_label("It is where I am").check()
        self.tap("Send")

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def reconnect(self):
        self.coverage.is_up = True
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def shows(self, words, within="main"):
        """Hurries the page, which by itself asks every ten seconds."""
        wanted = self.page.locator(within).get_by_text(words).filter(visible=True).first
        for _ in range(PATIENCE_MS // 500):
            if wanted.is_visible():
                return
            self.page.evaluate("dispatchEvent(new Event('online'))")
            self.page.wait_for_timeout(500)
        raise AssertionError(f"{words!r} is not in: {self.page.locator(within).inner_text()}")


@contextmanager
def phone_of(name, site, browser, manager, **account):
    """A new responder's, signed in. A script's error fails the test."""
    password = manager.post("accounts/", json={"username": name, **account}).raise_for_status().json()["password"]
    with closing(Coverage(site.port)) as coverage, browser.new_context(base_url=coverage.url, **PHONE) as device:
        device.set_default_timeout(PATIENCE_MS)
        device.add_init_script(AS_AN_IPHONE)
        page, errors = device.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto("/")
        sign_in(page, name, password)
        expect(page.get_by_text("Ready to work with no connection.")).to_be_visible()
        yield Phone(page, coverage, name)
        assert errors == []
