"""A responder's phone, out of coverage and back."""

import ssl
from contextlib import closing, contextmanager

import httpx
from playwright.sync_api import expect

from tests.console.browser.conftest import PATIENCE_MS
from tests.console.browser.site import MARKUP, Coverage, launch_options, sign_in
from tests.factories import make_photo
from tests.installation import wait_for

HIALEAH = {"latitude": 25.8576, "longitude": -80.2781}
# The first upload reaches the server, but its answer never reaches the phone.
LOSE_AN_ANSWER = """
const realFetch = fetch;
window.fetch = async (url, options) => {
  const answer = await realFetch(url, options);
  if (options?.method === "POST" && (window.uploads = (window.uploads ?? 0) + 1) === 1) throw new TypeError("lost");
  return answer;
};
delete ServiceWorkerRegistration.prototype.sync;  // as on an iPhone
"""


def test_what_is_captured_offline_survives_a_restart_and_arrives_once(site, chromium, tmp_path):
    password, token = site.add_user("crew-4", "responder", "field")
    site.run("import", site.folder / "input" / f"{MARKUP}.txt", "--incident", "field", "--area", "US-FL")

    @contextmanager
    def phone():
        device = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "timezone_id": "America/New_York"}
        device |= {"geolocation": HIALEAH, "permissions": ["geolocation"]}
        with closing(chromium.launch_persistent_context(tmp_path, **launch_options(site) | device)) as browser:
            browser.set_default_timeout(PATIENCE_MS)
            browser.add_init_script(LOSE_AN_ANSWER)
            browser.pages[0].goto(f"{coverage.url}/incidents/field/capture/")
            yield browser.pages[0]

    with closing(Coverage(site.port)) as coverage:
        with phone() as page:
            sign_in(page, "crew-4", password)
            expect(page.get_by_text("Ready to work with no connection.")).to_be_visible()
            expect(page.locator("#nearby li")).to_contain_text(["Fallen trees in Hialeah", "Flooding in Homestead"])
            expect(page.locator("#nearby")).to_contain_text("0 km away")
            assert page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []

            coverage.lose()
            photo = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": make_photo(7).read()}
            page.get_by_label("Take a photo").set_input_files(photo)
            page.get_by_label("What do you see?").fill(MARKUP)
            page.get_by_label("Urgent").check()
            page.get_by_role("button", name="Send").tap()
            expect(page.get_by_text("1 not sent yet")).to_be_visible()

        with phone() as page:
            expect(page.locator("#queue")).to_contain_text(MARKUP)
            expect(page.locator("#fix")).to_contain_text("within")
            earlier = make_photo(8, time="2005:08:26 09:00:00", position=(26.142, -81.7948)).read()
            page.get_by_label("From the gallery").set_input_files(photo | {"buffer": earlier})
            page.get_by_role("button", name="Send").tap()
            expect(page.get_by_text("2 not sent yet")).to_be_visible()

            coverage.is_up = True
            for standing in ("1 not sent yet", "Everything is sent"):
                page.evaluate("dispatchEvent(new Event('online'))")
                expect(page.get_by_text(standing).or_(page.get_by_text("Everything is sent"))).to_be_visible()
            assert page.evaluate("uploads") == 3

    [authority] = site.home.rglob("authority.crt")
    trust = ssl.create_default_context(cafile=authority)
    with httpx.Client(base_url=site.url, verify=trust, headers={"Authorization": f"Bearer {token}"}) as api:
        assert api.get("/devices/madis.crt").content == authority.read_bytes()
        listed = wait_for(lambda: ready(api.get("/api/v1/incidents/field/items/?order=received").json()["results"]))
    assert [(item["caption"], item["urgent"], round(item["lat"], 3)) for item in listed] == [
        (MARKUP, True, 25.858),
        ("", False, 26.142),  # a gallery photo keeps its own position and time
    ]
    assert listed[1]["taken_at"].startswith("2005-08-26T09:00")


def ready(items):
    return all(item["status"] == "ready" for item in items) and items
