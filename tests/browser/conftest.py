import socket

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.evening import LAN_NAME, Evening
from tests.pretend_lan import LAN_ADDRESS
from tests.serving import Server

expect.set_options(timeout=20_000)

# A new Chromium draws each window's address bar in a process of its own, which doubles the work.
# Naming any feature replaces Playwright's own list, so the later lines repeat what matters of it.
FEATURES_OFF = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI InitialWebUI
    HttpsUpgrades HttpsFirstBalancedModeAutoEnable PaintHolding MediaRouter OptimizationHints
    AudioServiceOutOfProcess RenderDocument SpareRendererForSitePerProcess
"""


# Playwright keeps an event loop running until it stops, and other modules' tests start their own.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = chromium.find(playwright) or pytest.fail(chromium.MISSING)
        rules = (
            f"MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE {LAN_ADDRESS}"
        )
        flags = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-gpu"]
        flags.append("--disable-audio-output")  # Pages still play, into nothing.
        flags.append(f"--disable-features={','.join(FEATURES_OFF.split())}")
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="session")
def named_server(tmp_path_factory):
    """The tests share it, since starting one and its workers takes longer than most do."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    data = tmp_path_factory.mktemp("data")
    with Server(data, "--public-url", f"http://{LAN_NAME}:{port}", port=port) as server:
        yield server


@pytest.fixture
def evening(browser, named_server):
    evening = Evening(browser, named_server, f"http://{LAN_NAME}:{named_server.port}")
    yield evening
    for context in browser.contexts:
        context.close()
    assert evening.errors == []
