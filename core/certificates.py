"""HTTPS on a network with no internet: each home is its own certificate authority.

A phone that installs the authority trusts whatever it signs. Its name constraints limit that to private addresses and
local names, so even a stolen key can't pass for a site on the internet.
"""

import ipaddress
import secrets
import tempfile
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from filelock import FileLock

PRIVATE_IPV4 = ["127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16"]
LOCAL_NETWORKS = [ipaddress.ip_network(network) for network in [*PRIVATE_IPV4, "::1/128", "fc00::/7"]]
LOCAL_DOMAINS = ["localhost", "local", "internal", "home.arpa"]

AUTHORITY_LIFE = timedelta(days=3650)
SERVER_LIFE = timedelta(days=390)  # browsers distrust certificates that last more than 398 days
CLOCK_ERROR = timedelta(days=2)  # with no internet, nothing sets the phones' clocks


def is_local(host: str) -> bool:
    """Whether the authority may vouch for this address or name."""
    try:
        return any(ipaddress.ip_address(host) in network for network in LOCAL_NETWORKS)
    except ValueError:
        is_plain = host.isascii() and not host.startswith((".", "*"))
        return is_plain and any(f".{host.lower()}".endswith(f".{domain}") for domain in LOCAL_DOMAINS)


def authority_file(folder: Path) -> Path:
    """The public certificate that phones install."""
    return folder / "authority.crt"


def fingerprint(file: Path) -> str:
    """As phones show it, so that people can compare the two."""
    return x509.load_pem_x509_certificate(file.read_bytes()).fingerprint(hashes.SHA256()).hex(" ").upper()


def issue_certificate(folder: Path, hosts: Iterable[str], name: str) -> Path:
    """A file with a new key and its certificate for the local ones among `hosts`. The authority is made only once."""
    authority_key, authority = _authority(folder)
    key = ec.generate_private_key(ec.SECP256R1())
    names = [_general_name(host) for host in dict.fromkeys(hosts) if is_local(host)]
    certificate = (
        _draft(_named("MADIS server"), key, SERVER_LIFE)
        .issuer_name(authority.subject)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(_usage(signs_certificates=False), critical=True)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key()), critical=False)
        .sign(authority_key, hashes.SHA256())
    )
    return _write(folder / f"{name}.pem", _key_text(key) + certificate.public_bytes(serialization.Encoding.PEM))


def _authority(folder: Path) -> tuple[ec.EllipticCurvePrivateKey, x509.Certificate]:
    private = folder / "authority.pem"
    with FileLock(folder / "authority.lock"):
        if not private.exists():
            _write(private, _new_authority())
    key = serialization.load_pem_private_key(private.read_bytes(), password=None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    certificate = x509.load_pem_x509_certificate(private.read_bytes())
    _write(authority_file(folder), certificate.public_bytes(serialization.Encoding.PEM))
    return key, certificate


def _new_authority() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = _named(f"MADIS {secrets.token_hex(3)}")  # one phone may trust several homes
    permitted = [*map(x509.IPAddress, LOCAL_NETWORKS), *map(x509.DNSName, LOCAL_DOMAINS)]
    certificate = (
        _draft(name, key, AUTHORITY_LIFE)
        .issuer_name(name)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(_usage(signs_certificates=True), critical=True)
        .add_extension(x509.NameConstraints(permitted_subtrees=permitted, excluded_subtrees=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    return _key_text(key) + certificate.public_bytes(serialization.Encoding.PEM)


def _draft(subject: x509.Name, key: ec.EllipticCurvePrivateKey, life: timedelta) -> x509.CertificateBuilder:
    start = datetime.now(UTC) - CLOCK_ERROR
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + life)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
    )


def _usage(*, signs_certificates: bool) -> x509.KeyUsage:
    return x509.KeyUsage(
        digital_signature=not signs_certificates,
        key_cert_sign=signs_certificates,
        crl_sign=signs_certificates,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )


def _named(name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.lower())


def _key_text(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def _write(path: Path, content: bytes) -> Path:
    """Whole or not at all, and readable only by its owner."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
    return Path(draft.name).replace(path)
