"""Stand-ins for RetroArch and for SNI, on loopback. The first answers as RetroArch 1.14 does."""

import json
import socket
from contextlib import suppress
from threading import Thread

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.games.world.snes.acting import ADDRESSES, OVERWORLD, writes
from tests.waiting import eventually


class StandIn:
    def __init__(self):
        self.ram, self.looks, self.commands = bytearray(0x2000), 0, set()
        self.has_a_game = True
        self.write(OVERWORLD)

    def write(self, step):
        for address, value in writes(step):
            self.ram[address] = value

    def act(self, steps):
        """Each step lasts until a watcher has had a whole look at it."""
        for step in steps:
            self.write(step)
            enough = self.looks + 2
            eventually(lambda enough=enough: self.looks >= enough, "a look at the memory")

    def read(self, start, length):
        self.looks += start == ADDRESSES["mode"]
        return bytes(self.ram[start : start + length])


class RetroArch(StandIn):
    program, has_a_memory_map, replies_to_lose = "retroarch", True, 0

    def __enter__(self):
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._socket.getsockname()[1]}"
        self._thread = Thread(target=self._serve)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._socket.sendto(b"", self._socket.getsockname())
        self._thread.join()
        self._socket.close()

    def _serve(self):
        while (received := self._socket.recvfrom(1024))[0]:
            reply = self._answer(*received[0].decode().split())
            self.replies_to_lose -= 1
            if self.replies_to_lose < 0:
                self._socket.sendto(f"{reply}\n".encode(), received[1])

    def _answer(self, command, address, length):
        self.commands.add(command)
        start, is_by_map = int(address, 16), command == "READ_CORE_MEMORY"
        if not self.has_a_game or (is_by_map and not self.has_a_memory_map):
            return f"{command} {start:x} -1{' no memory map defined' * is_by_map}"
        read = self.read(start - 0x7E0000 * is_by_map, int(length))
        return f"{command} {start:x} {read.hex(' ').upper()}"


class Usb2Snes(StandIn):
    program, devices = "usb2snes", ("SD2SNES COM3",)

    def __enter__(self):
        self._server = serve(self._talk, "127.0.0.1", 0)
        self.address = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        self._connections = []
        Thread(target=self._server.serve_forever).start()
        return self

    def __exit__(self, *_):
        self.hang_up()
        self._server.shutdown()

    def hang_up(self):
        while self._connections:
            self._connections.pop().close()

    def _talk(self, connection):
        self._connections.append(connection)
        is_attached = False
        with suppress(ConnectionClosed):
            for request in map(json.loads, connection):
                self.commands.add(opcode := request["Opcode"])
                if opcode == "DeviceList":
                    connection.send(json.dumps({"Results": self.devices}))
                elif opcode == "Attach":
                    is_attached = request["Operands"][0] in self.devices
                elif opcode == "Info" and is_attached:
                    running = "/hack.sfc" if self.has_a_game else "/sd2snes/m3nu.bin"
                    connection.send(json.dumps({"Results": ["1.11.0", "SD2SNES", running]}))
                elif opcode == "GetAddress" and is_attached and request["Space"] == "SNES":
                    start, length = (int(each, 16) for each in request["Operands"])
                    read = self.read(start - 0xF50000, length)
                    for at in range(0, length, 64):
                        connection.send(read[at : at + 64])
                elif opcode != "Name":
                    return
