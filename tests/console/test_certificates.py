import ipaddress
import socket
from types import SimpleNamespace

import psutil
import pytest
from cryptography import x509
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from core import certificates
from core.errors import Refused
from madis.embedded.listening import Listener
from madis.home import Home


def verify(folder, file, name):
    authority = x509.load_pem_x509_certificate(certificates.authority_file(folder).read_bytes())
    verifier = PolicyBuilder().store(Store([authority])).build_server_verifier(name)
    return verifier.verify(x509.load_pem_x509_certificate(file.read_bytes()), [])


def test_a_phone_keeps_trusting_a_server_whose_address_changes(tmp_path):
    certificates.issue_certificate(tmp_path, ["192.168.1.5"], "web")
    trusted = certificates.fingerprint(certificates.authority_file(tmp_path))
    file = certificates.issue_certificate(tmp_path, ["10.0.0.9", "eoc.local"], "web")
    assert certificates.fingerprint(certificates.authority_file(tmp_path)) == trusted
    assert verify(tmp_path, file, x509.IPAddress(ipaddress.ip_address("10.0.0.9")))
    assert verify(tmp_path, file, x509.DNSName("eoc.local"))
    assert file.stat().st_mode & 0o077 == 0
    assert b"PRIVATE" not in certificates.authority_file(tmp_path).read_bytes()


def test_the_authority_cannot_vouch_for_a_site_on_the_internet(tmp_path, monkeypatch):
    monkeypatch.setattr(certificates, "is_local", lambda host: True)
    file = certificates.issue_certificate(tmp_path, ["bank.example"], "web")
    with pytest.raises(VerificationError, match="constraints"):
        verify(tmp_path, file, x509.DNSName("bank.example"))


def test_https_is_on_for_a_network_and_off_for_this_machine(db):
    def urls(host, https=None):
        return Listener.plan(Home.current(), host, 8000, https, []).urls

    assert urls("localhost") == ["http://127.0.0.1:8000/"]
    assert urls("192.168.1.5") == ["https://192.168.1.5:8000/"]
    assert urls("192.168.1.5", https=False) == ["http://192.168.1.5:8000/"]
    with pytest.raises(Refused, match="public address"):
        urls("203.0.113.7")


def test_every_address_means_the_private_ones_with_the_phones_network_first(db, monkeypatch):
    def plan(**interfaces):
        cards = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in interfaces.items()}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
        return Listener.plan(Home.current(), "0.0.0.0", 8000, None, [])

    joined = plan(lo="127.0.0.1", docker0="172.17.0.1", eth0="203.0.113.7", wlan0="192.168.1.5")
    assert (joined.names, joined.is_cut_off) == (["192.168.1.5", "172.17.0.1", "127.0.0.1"], False)
    assert plan(lo="127.0.0.1", eth0="203.0.113.7").is_cut_off


def test_the_page_for_connecting_a_phone_gives_the_networks_address_and_the_fingerprint(client, settings, tmp_path):
    certificates.issue_certificate(tmp_path, ["192.168.1.5"], "web")
    settings.PUBLIC_URL, settings.AUTHORITY_FILE = "https://192.168.1.5:8000/", certificates.authority_file(tmp_path)
    page = client.get("/devices/", headers={"Host": "localhost:8000"}).text
    assert "https://192.168.1.5:8000/devices/" in page
    assert certificates.fingerprint(settings.AUTHORITY_FILE) in page
