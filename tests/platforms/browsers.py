"""Three browsers behind the same few methods. Each is opened with a size and a folder of its own.

Each writes its pages' errors to its `log`.
"""

import json
import os
import select
import subprocess
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab
from selenium import webdriver
from selenium.common import JavascriptException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.platforms.installed import INSTALLED, program

SECONDS_FOR_A_REPLY = 120
WEBKIT_TOOLBAR = 38
FIREFOX_PREFERENCES = {
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.manage-offline-status": False,  # With only loopback, it would call itself offline.
    "network.proxy.type": 0,
    "services.settings.server": "data:,",
}


class Selenium:
    def __init__(self, driver, log):
        self.driver, self.log = driver, log
        self.version = driver.capabilities["browserVersion"]

    def visit(self, url):
        self.driver.get(url)

    def run(self, expression):
        try:
            return self.driver.execute_script(f"return {expression}")
        except JavascriptException:  # The page is being replaced.
            return None

    def click(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def type(self, text):
        self.driver.switch_to.active_element.send_keys(text)

    def picture(self, path):
        self.driver.save_screenshot(path)


class WebKit(Selenium):
    """Its console is silent under automation, so each page gets a listener when it is first
    looked at. That misses an error thrown before then, as the other two browsers do not.
    """

    LISTEN = """
      const note = (what) => window.thrown.push(`JavaScript error: ${location.href}: ${what}\\n`);
      if (!window.thrown) {
        window.thrown = [];
        addEventListener("error", (event) => note(event.message));
        addEventListener("unhandledrejection", (event) => note(event.reason));
        addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
      }"""

    def __init__(self, driver, log, display):
        super().__init__(driver, log)
        self._display = display
        log.touch()

    def run(self, expression):
        both = f"(() => {{ {self.LISTEN} return [{expression}, window.thrown.splice(0)]; }})()"
        value, errors = super().run(both) or (None, [])
        with self.log.open("a") as log:
            log.writelines(errors)
        return value

    def picture(self, path):
        """Of the display, less the toolbar, since the driver's own can hang."""
        width, height, whole = self.run("[innerWidth, innerHeight, outerHeight]")
        ImageGrab.grab((0, whole - height, width, whole), xdisplay=self._display).save(path)


class Qt:
    def __init__(self, process, log):
        self._process, self.log = process, log
        self.version = self.run(r"navigator.userAgent.match(/Chrome\/(\S+)/)[1]")

    def visit(self, url):
        self._ask("visit", url)

    def run(self, expression):
        return json.loads(self._ask("run", f"JSON.stringify({expression})") or "null")

    def click(self, x, y):
        self._ask("click", x, y)

    def type(self, text):
        self._ask("type", text)

    def picture(self, path):
        self._ask("picture", str(path))

    def _ask(self, *command):
        print(json.dumps(command), file=self._process.stdin, flush=True)
        assert select.select([self._process.stdout], [], [], SECONDS_FOR_A_REPLY)[0], command
        answer = self._process.stdout.readline()
        assert answer, self.log.read_text()
        return json.loads(answer)


@contextmanager
def firefox(size, folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.accept_insecure_certs = True
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(
        program(INSTALLED / "linux/bin/geckodriver"),
        log_output=str(folder / "log"),
        env=_environment(folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"),
    )
    with webdriver.Firefox(options, service) as driver:
        frame = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(size[0], size[1] + frame)
        yield Selenium(driver, folder / "log")


@contextmanager
def webkit(size, folder):
    options = webdriver.WebKitGTKOptions()
    options.accept_insecure_certs = True
    options.add_argument("--automation")
    found = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = program(max(found, default="MiniBrowser"))
    with _display() as display:
        settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        service = WebKitService(program("WebKitWebDriver"), env=_environment(folder, **settings))
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_rect(0, 0, size[0], size[1] + WEBKIT_TOOLBAR)
            yield WebKit(driver, folder / "log", display)


@contextmanager
def chromium_94(size, folder):
    command = [program(INSTALLED / "linux/bin/python"), Path(__file__).with_name("qt_browser.py")]
    environment = _environment(
        folder,
        QT_QPA_PLATFORM="offscreen",
        QT_QUICK_BACKEND="software",
        QTWEBENGINE_CHROMIUM_FLAGS="--no-sandbox --disable-gpu --ignore-certificate-errors",
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen([*command, *map(str, size)], env=environment, stderr=log, **pipes) as qt,
    ):
        try:
            browser = Qt(qt, folder / "log")
            assert browser.version.startswith("94.")
            yield browser
        finally:
            qt.terminate()


BROWSERS = {"firefox": firefox, "webkit": webkit, "chromium-94": chromium_94}


def _environment(home, **settings):
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **settings}


@contextmanager
def _display():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "2000x1200x24", "-nocursor"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
