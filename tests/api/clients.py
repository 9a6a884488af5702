"""A signed-in device."""

from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from incidents.tokens import issue_token


class Device(APIClient):
    """A path with no leading slash is under the incident's."""

    default_format = "json"
    home = "/api/v1/"

    def generic(self, method, path, *args, **kwargs):
        return super().generic(method, path if path.startswith(("/", "http")) else self.home + path, *args, **kwargs)

    def read(self, path, **query):
        response = self.get(path, query or None)
        assert response.status_code == 200, response.content
        return response.json()

    def rows(self, path, **query):
        """Every page's rows."""
        page = self.read(path, **query)
        return page["results"] + (self.rows(page["next"]) if page["next"] else [])

    def ids(self, path, **query):
        return [row.get("item", row)["id"] for row in self.rows(path, **query)]

    def upload(self, content, name="photo.jpg", path="items/", **fields):
        content = content if isinstance(content, bytes) else content.getvalue()
        return self.post(path, {"file": SimpleUploadedFile(name, content), **fields}, format="multipart")


def client_for(user, incident):
    client = Device()
    client.default_format, client.user, client.home = "json", user, f"/api/v1/incidents/{incident.slug}/"
    if user:
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(user, 'tablet')}")
    return client


def problem(response):
    return response.status_code, response.json()["field"]


def content_of(response):
    return b"".join(response.streaming_content)
