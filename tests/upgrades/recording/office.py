"""The running release, its people, and the ids of what they have sent."""

import re

from tests.upgrades.clients import Browser, Tablet, wait_for_workers


class Office:
    def __init__(self, release, inputs):
        self.release, self.inputs = release, inputs
        self.passwords, self.tokens = {"admin": release.admin_password}, {}
        self.admin = self.sign_in("admin", "desk")
        self.site = Browser(release).sign_in("admin", release.admin_password)
        for slug, name, is_exercise in (("odalys", "Storm Odalys", False), ("drill", "Spring drill", True)):
            self.admin.write("/api/v1/incidents/", slug=slug, name=name, area=["US-FL"], is_exercise=is_exercise)
        self.admin.write("", "PATCH", started_at="2025-10-06T00:00:00-04:00")
        self.manager = self.hire("marisol", "manager", "odalys")
        self.crew = self.hire("crew-4", "responder", "odalys")
        self.trainee = self.hire("trainee", "responder", "drill")

    def hire(self, name, role, incident):
        self.passwords[name], self.tokens[name] = self.release.add_user(name, role, incident)
        return Tablet(self.release, self.tokens[name], incident)

    def sign_in(self, name, device, *, noted_as=None):
        form = {"username": name, "password": self.passwords[name], "device": device}
        token = Browser(self.release).post("/api/v1/sign-in/", data=form).json()["token"]
        self.tokens[noted_as or name] = token
        return Tablet(self.release, token)

    def settle(self):
        wait_for_workers(self.release, self.admin)

    def items(self, *refs):
        return [self.manager.every("items/", ref=ref)[0]["id"] for ref in refs]

    def report(self, name):
        return next(f"reports/{each['id']}/" for each in self.manager.every("reports/") if each["file_name"] == name)

    def claim(self, report, subject):
        claims = self.manager.every(f"{self.report(report)}claims/")
        return next(claim["id"] for claim in claims if claim["subject"] == subject)

    def place(self, name):
        return self.manager.every("places/", q=name)[0]["id"]

    def option(self, page, text):
        """The value of a choice in one of the admin's forms."""
        return re.search(rf'<option value="(\d+)"[^>]*>[^<]*{text}</option>', self.site.page(page))[1]
