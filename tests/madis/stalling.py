"""Clients that stop in the middle, as phones do when they leave coverage. Each talks to a test's own server."""

import io
import os
import socket
import ssl
from contextlib import ExitStack
from urllib.parse import urlsplit

from PIL import Image

ITEMS = "/api/v1/incidents/{}/items/"
MULTIPART = "multipart/form-data; boundary=b"
Image.effect_noise((320, 240), 50).save(_picture := io.BytesIO(), "JPEG")
LARGE = _picture.getvalue() + os.urandom(8_000_000)  # more than the kernel's buffers hold


def send_large_file(api, items):
    item = api.post(items, files={"file": ("large.jpg", LARGE)}).json()
    return urlsplit(api.get(f"{items}{item['id']}/").json()["original"]).path


class Phones(ExitStack):
    def __init__(self, installation, token, slug):
        super().__init__()
        self.port, self.token, self.items = installation.port, token, ITEMS.format(slug)
        authorities = list(installation.home.rglob("authority.crt"))
        self.trust = ssl.create_default_context(cafile=authorities[0]) if authorities else None

    def connect(self, *, secure=True):
        link = self.enter_context(socket.socket())
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)  # or the kernel would take a download for it
        link.settimeout(60)
        link.connect(("127.0.0.1", self.port))
        if secure and self.trust:
            return self.enter_context(self.trust.wrap_socket(link, server_hostname="127.0.0.1"))
        return link

    def ask(self, method, path, *, body=b"", **headers):
        headers = {"Host": "localhost", "Authorization": f"Bearer {self.token}"} | headers
        lines = [f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items() if value is not None]
        link = self.connect()
        link.sendall(f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode() + body)
        return link

    def upload(self, length, body=b"", **headers):
        return self.ask(
            "POST", self.items, body=body, **{"Content_Type": MULTIPART, "Content_Length": length} | headers
        )

    def stall_in_every_way(self, download):
        """Seven connections: before and in the handshake, before and in the headers, two uploads and a download."""
        in_handshake, in_headers = self.connect(secure=False), self.connect()
        in_handshake.sendall(b"\x16\x03\x01\x02\x00\x01" if self.trust else b"G")
        in_headers.sendall(b"GET /healthz HTTP/1.1\r\nHost: loc")
        uploads = [self.upload(5000, b"--b\r\n"), self.upload(3_000_000, b"--b\r\n")]
        return [
            self.connect(secure=False),
            in_handshake,
            self.connect(),
            in_headers,
            *uploads,
            self.ask("GET", download),
        ]
