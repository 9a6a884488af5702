"""A situation report, from its draft to its issue."""

from playwright.sync_api import expect

from tests.briefings.sitreps import words_of

# In the page itself, as a route that is set just before a request sometimes misses it.
BEGIN_THE_NEXT = """form => form.addEventListener(
  "htmx:beforeSend", () => document.execCommand("insertText", false, "Boil "), { once: true })"""


def test_a_manager_edits_the_draft_and_issues_it(page):
    page.goto("/incidents/katrina/briefing/")
    page.get_by_label("A new key message").fill("Stay out of Homestead tonight.")
    page.locator("#new-message").evaluate(BEGIN_THE_NEXT)
    page.keyboard.press("Enter")
    expect(page.locator(".briefing-message").first).to_contain_text("Stay out of Homestead tonight.")
    page.keyboard.type("all water.")
    page.keyboard.press("Enter")
    expect(page.locator(".briefing-message").nth(1)).to_contain_text("Boil all water.")
    expect(page.get_by_label("A new key message")).to_have_value("")

    statements = page.locator("#line-statements")
    statements.locator(".briefing-line", has_text="Hialeah").get_by_role("button", name="Edit").click()
    page.get_by_role("dialog").get_by_label("Words").fill("One oak is down.")
    page.keyboard.press("Escape")  # leaving saves
    expect(statements).to_contain_text("One oak is down.")
    statements.locator("figure").first.get_by_role("button", name="Strike").click()
    expect(statements.locator("figure.is-struck")).to_have_count(1)
    printed = page.locator(".briefing-photos figure:not(.is-struck)").count()

    page.get_by_label("A new key message").fill("Next report at six.")
    page.get_by_role("link", name="Review and issue").click()
    page.get_by_label("Approved by").fill("R. Vance")
    page.get_by_role("button", name="Issue No. 1").click()
    expect(page.locator(".briefing header")).to_contain_text("Approved by R. Vance")
    expect(page.locator(".briefing-photos figure")).to_have_count(printed)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Word").click()
    words = words_of(saved.value.path().read_bytes())
    assert all(each in words for each in ("Stay out of Homestead tonight.", "One oak is down.", "Next report at six."))
