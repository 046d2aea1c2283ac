"""A browser of one page, on Qt's Chromium. It runs in a Python of its own, with PySide6.

Each line of input is a command in JSON, and gets a line of output. Errors go to standard error.
"""

import json
import sys

from PySide6.QtCore import QPoint, QSocketNotifier, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWebEngineCore import QWebEnginePage
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):  # noqa: N802 (Qt's name)
        if level == self.ErrorMessageLevel:
            print(f"JavaScript error: {source}:{line}: {message}", file=sys.stderr, flush=True)


def reply(value=None):
    print(json.dumps(value), flush=True)


def obey(view, line):
    match json.loads(line or '["quit"]'):
        case ["run", script]:
            return view.page().runJavaScript(script, 0, reply)
        case ["visit", url]:
            view.load(QUrl(url))
        case ["click", x, y]:
            QTest.mouseClick(view.focusProxy(), Qt.LeftButton, Qt.NoModifier, QPoint(x, y))
        case ["type", text]:
            QTest.keyClicks(view.focusProxy(), text)
        case ["picture", path]:
            view.grab().save(path)
        case ["quit"]:
            return QApplication.quit()
    return reply()


def main():
    application = QApplication(["browser"])
    view = QWebEngineView()
    view.setPage(Page(view))
    view.resize(*map(int, sys.argv[1:]))
    view.load(QUrl("about:blank"))
    view.show()
    commands = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
    commands.activated.connect(lambda: obey(view, sys.stdin.readline()))
    application.exec()


if __name__ == "__main__":
    main()
