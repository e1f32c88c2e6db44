"""Every client against a loopback server with a certificate of its own, and through a loopback proxy."""

import asyncio
import datetime
import socket
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from huggingface_hub import constants

from receipts_core.errors import ServiceError
from receipts_core.progress import silent
from receipts_core.providers import faults, network, tuning
from receipts_core.providers.catalogues.crossref import Crossref
from receipts_core.providers.hosted_models import anthropic_api, endpoint, openai_api
from receipts_core.providers.hosted_models.endpoint import Endpoint, Request, Usage
from receipts_core.providers.linkup import Linkup
from receipts_core.providers.local_models import hub, search_files
from receipts_core.providers.pinecone_api import PineconeIndex
from receipts_core.record import tuning as record_tuning
from receipts_core.workspace.records import sync_record


class Refusing(BaseHTTPRequestHandler):
    """As a site it answers 403, and as a proxy it asks for a password."""

    def refuse(self):
        self.rfile.read(int(self.headers.get("content-length", 0)))
        self.send_response(407 if self.command == "CONNECT" else 403)
        self.send_header("content-length", "0")
        self.end_headers()

    do_GET = do_POST = do_CONNECT = refuse  # noqa: N815  http.server names them.

    def log_message(self, *ignored):
        pass


def self_signed(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=Invented newsroom"), datetime.timedelta(days=1)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day).add_extension(
        x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(private + unsigned.sign(key, hashes.SHA256()).public_bytes(pem))
    return path


@pytest.fixture
def serve():
    servers = []

    def start(certificate=None):
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), Refusing))
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        return f"http{'s' * bool(certificate)}://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(params=["record", "hub", "anthropic", "openai", "crossref", "linkup", "pinecone"])
def fault(request, serve, workspace, tmp_path, monkeypatch):
    """Asks one service at a site with an unknown certificate, and gives what the user is told."""
    url = serve(self_signed(tmp_path / "newsroom.pem"))
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)
    # The site stands for one that is elsewhere.
    for module in (endpoint, faults):
        monkeypatch.setattr(module, "is_loopback", lambda url: False)
    monkeypatch.setattr(tuning, "RETRIES", 0)
    monkeypatch.setattr(record_tuning, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(constants, "ENDPOINT", url)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setenv("CROSSREF_BASE_URL", url)
    workspace.change_settings(**{f"{name}_url": url for name in ("senate", "govinfo", "voteview", "legislators")})

    async def ask(service):
        match service:
            case "record":
                sync_record(workspace, [119])
            case "hub":
                hub.download(search_files.published(), tmp_path / "model", silent)
            case "crossref":
                async with network.new_async_client() as client:
                    await Crossref(client).by_doi("10.1000/invented")
            case "linkup":
                await Linkup("an-invented-key", url, 30, lambda: None).search("ferries", 1)
            case "pinecone":
                async with PineconeIndex(url, "an-invented-key", 30).connect() as index:
                    await index.stats()
            case _:
                api = {"anthropic": anthropic_api, "openai": openai_api}[service]
                await anext(api.generate(Endpoint(service, "m", url, "an-invented-key"), Request("s", "m"), Usage()))

    def told():
        with pytest.raises(ServiceError) as raised:
            asyncio.run(ask(request.param))
        return str(raised.value)

    return told


def test_an_unknown_certificate_is_named(fault):
    assert "certificate that this computer does not trust" in fault()


def test_a_certificate_that_the_system_trusts_is_accepted(fault, tmp_path, monkeypatch):
    monkeypatch.setattr(network, "_load_certificates", lambda named: system)
    system = ssl.create_default_context(cafile=tmp_path / "newsroom.pem")
    assert "403" in fault()


def test_a_file_of_certificates_that_is_missing_is_named(fault, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "gone.pem")
    assert "SSL_CERT_FILE cannot be read" in fault()


def test_a_proxy_that_refuses_is_named_without_its_password(fault, serve, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", serve().replace("//", "//ann:hunter2@"))
    told = fault()
    assert "refused by the proxy" in told
    assert "hunter2" not in told


def test_a_proxy_that_is_down_is_named(fault, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "through the proxy" in fault()


def test_a_proxy_setting_that_makes_no_sense_is_named(fault, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "gopher://127.0.0.1")
    assert "proxy setting" in fault()
