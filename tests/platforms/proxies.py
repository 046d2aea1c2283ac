"""Real nginx and Caddy on loopback, with https, running the configurations in deploy/.

Only the site's name, the ports and the certificate are changed in those files.
"""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.browser.evening import LAN_NAME
from tests.serving import Server

DEPLOY = Path(__file__).parents[2] / "deploy"
LAYOUTS = {"root": "", "sub-path": "/games", "sub-path-stripped": "/games"}
EVERY_WAY = [(program, layout) for program in ("nginx", "caddy") for layout in LAYOUTS]


class Site:
    """Warptable behind a proxy. A browser must resolve LAN_NAME to 127.0.0.1."""

    def __init__(self, server, port, sub_path):
        self.server, self.port, self.sub_path = server, port, sub_path
        self.origin = f"https://{LAN_NAME}:{port}"
        self.url = self.origin + sub_path

    def client(self, address="127.0.0.1"):
        """A guest at this loopback address. Paths are from the site's root, as links are."""

        def name_the_site(request):
            request.extensions["sni_hostname"] = LAN_NAME

        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}",
            headers={"Host": f"{LAN_NAME}:{self.port}", "Origin": self.origin},
            transport=httpx.HTTPTransport(verify=False, local_address=address),
            event_hooks={"request": [name_the_site]},
            trust_env=False,
            timeout=60,
        )


@pytest.fixture(scope="module", params=EVERY_WAY, ids="-".join)
def site(request, tmp_path_factory):
    with proxied(tmp_path_factory.mktemp("site"), *request.param) as running:
        yield running


@contextmanager
def proxied(folder, program, layout, *, settings=None, public_url=True):
    """`settings` replaces nginx's warptable-proxy.conf, to show what a wrong one does."""
    if not shutil.which(program):
        pytest.fail(f"These tests need {program}. On Debian: apt-get install nginx-light caddy")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    site = Site(Server(folder / "data"), port, LAYOUTS[layout])
    site.server.flags = ("--public-url", f"{site.url}/") if public_url else ()
    _make_certificate(folder)
    with site.server:
        if program == "nginx":
            command = _nginx(folder, layout, site, settings)
        else:
            command = _caddy(folder, layout, site)
        with _running(command, folder, port):
            yield site


def _nginx(folder, layout, site, settings):
    shipped = _shipped(f"nginx/{layout}.conf", site)
    shipped = shipped.replace("listen 443", f"listen 127.0.0.1:{site.port}")
    shipped = shipped.replace(f"/etc/letsencrypt/live/{LAN_NAME}", str(folder))
    if settings is None:
        settings = _shipped("nginx/warptable-proxy.conf", site)
    (folder / "warptable-proxy.conf").write_text(settings)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder / kind};\n" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off;\n{paths}{shipped} }}"
    )
    return ["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]


def _caddy(folder, layout, site):
    own = f"bind 127.0.0.1\ntls {folder}/fullchain.pem {folder}/privkey.pem"
    shipped = _shipped(f"caddy/{layout}.caddyfile", site)
    shipped = shipped.replace(f"{LAN_NAME} {{", f"{site.origin} {{\n{own}")
    (folder / "Caddyfile").write_text(f"{{\nadmin off\nauto_https off\n}}\n{shipped}")
    return ["caddy", "run", "--config", folder / "Caddyfile"]


def _shipped(name, site):
    text = (DEPLOY / name).read_text("utf-8")
    return text.replace("example.org", LAN_NAME).replace(":8064", f":{site.server.port}")


def _make_certificate(folder):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = ["-subj", f"/CN={LAN_NAME}", "-addext", f"subjectAltName=DNS:{LAN_NAME}"]
    subprocess.run([*command.split(), *names], cwd=folder, check=True, capture_output=True)


@contextmanager
def _running(command, folder, port):
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    log = folder / "proxy.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=os.environ | homes, stdout=output, stderr=output)
    try:
        assert any(_is_listening(port) for _ in range(200)), log.read_text()
        yield
    finally:
        process.kill()
        process.wait()


def _is_listening(port):
    time.sleep(0.05)
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
