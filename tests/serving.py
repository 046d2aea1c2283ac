"""The real server, as its own process on loopback."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

WARPTABLE = [sys.executable, "-m", "warptable"]


class Server:
    program = WARPTABLE

    def __init__(self, data, *flags, port=0):
        self.data = data
        self.flags = flags
        self.port = port
        self.output = ""
        self._process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        """After a stop, it comes back on the same port."""
        command = [*self.program, "serve", "--no-browser", "--port", str(self.port)]
        self._process = subprocess.Popen(
            [*command, "--data", self.data, *self.flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        greeting = self._process.stdout.readline()
        self.output += greeting
        ready = re.search(r"ready at http://127\.0\.0\.1:(\d+)", greeting)
        assert ready, greeting + self._process.stdout.read()
        self.port = int(ready[1])
        return self

    def kill(self):
        self._end(self._process.kill)

    def wait(self):
        return self._end(lambda: self._process.wait(timeout=30))

    def interrupt(self):
        return self.stop_by(signal.SIGINT)

    def stop_by(self, signal_number):
        return self._end(lambda: self._process.send_signal(signal_number))

    def read_until(self, words):
        """The next line that it prints with these words in it."""
        for line in self._process.stdout:
            self.output += line
            if words in line:
                return line
        raise AssertionError(self.output)

    @contextmanager
    def frozen(self):
        """Its sockets stay open and say nothing, as they do for a phone that has slept."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def _end(self, how):
        if self._process.returncode is None:
            how()
            self.output += self._process.stdout.read()
            self._process.stdout.close()
        return self._process.wait(timeout=30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.output, self.output
