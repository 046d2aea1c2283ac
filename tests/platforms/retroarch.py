"""The real RetroArch, with no window, running a ROM of our own that only counts frames."""

import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.games.world.snes.acting import writes
from tests.platforms.installed import program
from tests.waiting import eventually

ADDRESS = ("127.0.0.1", 55455)
SECONDS_A_STEP = 0.3
SETTINGS = {
    **{f"{each}_driver": "null" for each in ("video", "audio", "input", "input_joypad", "menu")},
    "network_cmd_enable": "true",
    "network_cmd_port": ADDRESS[1],
    "pause_nonactive": "false",
    "vrr_runloop_enable": "true",  # With no screen or sound to wait for, this keeps it to time.
    "config_save_on_exit": "false",
    "libretro_info_path": "/usr/share/libretro/info",  # Without it, no state is saved.
    "core_info_cache_enable": "false",
}
AT_RESET = (
    "78",  # SEI
    "a2 ff 9a",  # The stack is at 01FF
    "64 71  9c be 0d  9c d5 0d  9c bf 13",  # No animation, lives, exit or level
    "a9 0e 8d 00 01",  # The mode is the overworld's
    "a9 80 8d 00 42",  # An interrupt at each frame
    "cb 80 fd",  # Wait for it, for ever
)
AT_EACH_FRAME = ("e6 13", "2c 10 42", "40")  # Count it, acknowledge it, and return


def rom():
    image = bytearray(0x8000)
    for at, code in ((0, AT_RESET), (0x100, AT_EACH_FRAME)):
        assembled = bytes.fromhex(" ".join(code))
        image[at : at + len(assembled)] = assembled
    image[0x7FC0:0x7FDA] = b"WARPTABLE TEST".ljust(21) + bytes([0x20, 0, 5, 0, 1])
    image[0x7FFA:0x7FFE] = bytes.fromhex("00 81  00 80")
    checksum = (sum(image) + 2 * 0xFF) % 0x10000
    image[0x7FDC:0x7FE0] = (checksum ^ 0xFFFF).to_bytes(2, "little") + checksum.to_bytes(
        2, "little"
    )
    return image


class RetroArch:
    address = ":".join(map(str, ADDRESS))

    def __init__(self, connection):
        self._connection = connection

    def tell(self, command):
        self._connection.send(f"{command}\n".encode())

    def ask(self, command):
        with suppress(OSError):
            self.tell(command)
            return self._connection.recv(4096).decode()
        return ""

    def act(self, steps):
        for step in steps:
            for address, value in writes(step):
                assert (
                    self.ask(f"WRITE_CORE_MEMORY {0x7E0000 + address:x} {value:02x}").split()[2]
                    == "1"
                )
            time.sleep(SECONDS_A_STEP)


@contextmanager
def retroarch(home):
    cores = sorted(Path("/usr/lib").glob("*/libretro/bsnes_mercury_performance_libretro.so"))
    if not cores:
        pytest.fail("bsnes-mercury is missing. Run `make test-platforms`.")
    (home / "test.sfc").write_bytes(rom())
    settings = SETTINGS | {"libretro_directory": cores[0].parent}
    (home / "test.cfg").write_text("".join(f'{key} = "{to}"\n' for key, to in settings.items()))
    command = [program("retroarch"), "--config", "test.cfg", "--libretro", cores[0], "test.sfc"]
    with (
        subprocess.Popen(command, cwd=home, env={"HOME": str(home)}) as process,
        socket.socket(type=socket.SOCK_DGRAM) as connection,
    ):
        try:
            connection.settimeout(5)
            connection.connect(ADDRESS)
            running = RetroArch(connection)
            eventually(lambda: "0E" in running.ask("READ_CORE_MEMORY 7e0100 1"), "the ROM to start")
            yield running
        finally:
            process.kill()
