"""A real installation over HTTPS, with one small incident, and the means to drive a browser against it."""

import base64
import csv
import hashlib
import shutil
import socket
import threading
from contextlib import suppress

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from madis.demo.scenes import draw_scene

MARKUP = "<img src=x onerror=alert(1) class=evil>"
KATRINA = f"""Hurricane Katrina situation report

Issued: 26 August 2005, 18:00

Flooding was reported in Homestead. Several homes were destroyed in Naples. Trees are down in Hialeah.

Eleven people have died. {MARKUP}
"""
PHOTOS = [("flood", "flooding", 25.4687, -80.4776)] * 4 + [("wreck", "building-damage", 26.142, -81.7948)] * 3


def load_incident(installation):
    folder = installation.folder / "input"
    folder.mkdir()
    (folder / f"{MARKUP}.txt").write_text(KATRINA)
    (folder / "fire.txt").write_text("Brush fire bulletin\n\nA wildfire is burning near Ocala.")
    with (folder / "photos.csv").open("w", newline="") as table:
        rows = csv.writer(table)
        rows.writerow(["file", "subject", "lat", "lon", "taken_at", "caption"])
        for number, (scene, *told) in enumerate(PHOTOS):
            name = f"{scene} {number} {MARKUP}.jpg"
            draw_scene(scene, str(number)).resize((480, 360)).save(folder / name)
            rows.writerow([name, *told, f"2005-08-26T1{number}:00", f"Street {number} {MARKUP}"])
    installation.run("import", folder, "--incident", "katrina", "--area", "US-FL", "--started", "2005-08-26T10:30")


def launch_options(installation):
    """Chromium from the system, trusting this server's key as a phone does once it has the certificate."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("the browser tests need Chromium on the PATH")
    [file] = installation.home.rglob("web-*.pem")
    key = x509.load_pem_x509_certificate(file.read_bytes()).public_key()
    digest = hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)).digest()
    trust = f"--ignore-certificate-errors-spki-list={base64.b64encode(digest).decode()}"
    return {"executable_path": chromium, "args": [trust, "--disable-gpu"]}


def sign_in(page, name, password):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_label("Menu").wait_for()


class Coverage:
    """The network between a phone and the server, which can be lost for the page and its service worker alike."""

    def __init__(self, server_port):
        self.server_port, self.is_up, self.connections = server_port, True, []
        self.allowance = float("inf")
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"https://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def lose(self):
        self.is_up = False
        while self.connections:
            with self.connections.pop() as connection, suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def lose_after(self, count):
        """That many more bytes from the phone."""
        self.allowance = count

    def close(self):
        self.lose()
        self.listener.close()

    def _accept(self):
        with suppress(OSError):
            while phone := self.listener.accept()[0]:
                if not self.is_up:
                    phone.close()
                    continue
                ends = phone, socket.create_connection(("127.0.0.1", self.server_port))
                self.connections += ends
                for way in ((*ends, True), (*ends[::-1], False)):
                    threading.Thread(target=self._pass_on, args=way, daemon=True).start()

    def _pass_on(self, source, target, is_from_phone):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
                self.allowance -= len(data) if is_from_phone else 0
                if self.allowance < 0:
                    self.allowance = float("inf")
                    self.lose()
            target.shutdown(socket.SHUT_WR)
