"""Where the web server listens, and the names by which browsers reach it."""

import ipaddress
import socket
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import psutil

from core.errors import Refused
from madis.home import Home

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # each with the address at which this machine reaches it
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet")


@dataclass(frozen=True)
class Listener:
    host: str
    port: int
    names: list[str]  # those to tell people, the likeliest first
    other_names: list[str]
    certificate: Path | None = None  # with its key; None for plain HTTP
    authority: Path | None = None

    @classmethod
    def plan(cls, home: Home, host: str, port: int, https: bool | None, known_names: list[str]) -> Self:
        """With `https` unset, anything beyond this machine is encrypted."""
        from core import certificates

        host = _address_of(host)
        names = _own_addresses(host) if host in EVERY_ADDRESS else [host]
        others = [name.strip("[]") for name in known_names]
        is_private = ipaddress.ip_address(host).is_loopback
        if not is_private:
            others.append(f"{socket.gethostname().partition('.')[0].lower()}.local")
        if https is False or (https is None and is_private):
            return cls(host, port, names, others)
        local_names = [name for name in names if certificates.is_local(name)]
        if not local_names:
            raise Refused(
                f"{names[0]} is a public address, and the certificate that MADIS makes covers only local networks. "
                "Serve it through a proxy that has a public certificate, with --no-https."
            )
        certificate = certificates.issue_certificate(home.secrets, local_names + others, f"web-{port}")
        return cls(host, port, local_names, others, certificate, certificates.authority_file(home.secrets))

    @property
    def own_address(self) -> str:
        return EVERY_ADDRESS.get(self.host, self.host)

    @property
    def is_cut_off(self) -> bool:
        """It was asked to serve a network, and has no address on one that it can serve."""
        return self.host in EVERY_ADDRESS and all(ipaddress.ip_address(name).is_loopback for name in self.names)

    @property
    def urls(self) -> list[str]:
        return [f"{'https' if self.certificate else 'http'}://{_bracketed(name)}:{self.port}/" for name in self.names]

    @property
    def environment(self) -> dict[str, str]:
        """What the web server's settings need to know."""
        hosts = {"MADIS_HOSTS": ",".join(map(_bracketed, self.names + self.other_names))}
        secure = {"MADIS_AUTHORITY": str(self.authority), "MADIS_URL": self.urls[0]}
        return hosts | secure if self.certificate else hosts


def _address_of(host: str) -> str:
    try:
        return str(ipaddress.ip_address("127.0.0.1" if host == "localhost" else host.strip("[]")))
    except ValueError as error:
        raise Refused(f"--host takes an address, such as 0.0.0.0 for every network, and not {host!r}") from error


def _own_addresses(host: str) -> list[str]:
    """This machine's addresses, with those that a phone is likely to reach first."""
    families = (socket.AF_INET, socket.AF_INET6) if ":" in host else (socket.AF_INET,)
    ranked = []
    for interface, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family in families and "%" not in entry.address:
                address = ipaddress.ip_address(entry.address)
                rank = address.is_loopback, interface.startswith(VIRTUAL_INTERFACES), address.is_link_local
                ranked.append((rank, address.version, entry.address))
    return [address for *_, address in sorted(ranked)] or [EVERY_ADDRESS[host]]


def _bracketed(name: str) -> str:
    return f"[{name}]" if ":" in name else name
