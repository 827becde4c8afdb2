"""The bridge's own certificate."""

import ssl
from dataclasses import dataclass
from pathlib import Path

from rules.base import Refusal


@dataclass(frozen=True, slots=True)
class Certificate:
    context: ssl.SSLContext
    pem: str
    names: list[str]
    """Those that a browser accepts it for, without its wildcards."""


def load_certificate(chain: Path, key: Path | None) -> Certificate:
    # It takes 8 MB, and few bridges have a certificate.
    from cryptography import x509  # noqa: PLC0415
    from cryptography.hazmat.primitives.serialization import Encoding  # noqa: PLC0415

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(chain, key)
        own = x509.load_pem_x509_certificates(chain.read_bytes())[0]
    except (OSError, ValueError) as error:
        raise Refusal(f"The TLS certificate or its key cannot be read: {error}.") from None
    names = [
        str(name.value)
        for extension in own.extensions
        if isinstance(extension.value, x509.SubjectAlternativeName)
        for name in extension.value
        if isinstance(name, x509.DNSName | x509.IPAddress)
    ] or [str(name.value) for name in own.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)]
    pem = own.public_bytes(Encoding.PEM).decode()
    return Certificate(context, pem, [name for name in names if "*" not in name])
