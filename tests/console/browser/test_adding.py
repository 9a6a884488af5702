from playwright.sync_api import expect

from tests.factories import make_photo
from tests.importing.test_sidecars import APPLES

# The first change of state comes when the page is drawn, and before its scripts run.
CHOOSE_EARLY = """document.addEventListener("readystatechange", () => {
  const chosen = new DataTransfer();
  chosen.items.add(new File(["GIF89a"], "early.gif"));
  document.querySelector("[type=file]").files = chosen.files;
}, { once: true })"""


def choose(page, files):
    listed = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    page.get_by_label("Choose files").set_input_files(listed)


def test_a_sidecar_travels_with_its_photo_and_a_chat_asks_about_its_dates(page):
    page.goto("/new-incident/")
    page.get_by_label("Name").fill("Flood")
    page.get_by_label("Area").fill("US-FL")
    page.get_by_role("button", name="Create").click()
    page.get_by_role("link", name="Add files").last.click()
    between = {f"{number}.gif": b"GIF89a" for number in range(30)}  # more than are sent at once
    choose(page, {"DSC_1.JPG": make_photo(1).read(), **between, "DSC_1.xmp": APPLES.encode()})
    expect(page.locator("#summary")).to_have_text("Done: 1 added, 30 refused")
    expect(page.locator("#problems")).to_contain_text("1 from XMP")
    chat = b"03/04/25, 09:00 - Ana: pier.jpg (file attached)\nThe pier\n03/04/25, 09:05 - Bo: Seen"
    choose(page, {"chat.txt": chat, "pier.jpg": make_photo(2).read()})
    page.get_by_role("button", name="Day first").click()
    expect(page.locator("#summary")).to_have_text("Done: 3 added, 30 refused")
    expect(page.locator("#problems")).to_contain_text("Dates have the day first, as chosen")


def test_files_that_are_chosen_while_the_page_loads_are_taken(page):
    with page.context.new_page() as slow:
        slow.add_init_script(CHOOSE_EARLY)
        slow.goto("/incidents/katrina/add/")
        expect(slow.locator("#summary")).to_have_text("Done: 1 refused")
        slow.goto("/incidents/katrina/capture/")
        expect(slow.locator("#chosen")).to_have_text("early.gif")
