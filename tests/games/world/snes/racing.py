"""A race on a live table, with Ann to roll first, and its link for results."""

import re
from html import unescape
from uuid import uuid4

from tests.web.visiting import Person


class Race:
    def __init__(self, server, *answers, **options):
        self.host = Person(server)
        record = {"players": ["Ann", "Bob"], "options": options, "answers": [6, 1, *answers]}
        record |= {"game": "world", "dice": "real"}
        opened = self.host.request("POST", "/api/tables", json=record).json()
        self.host.page = f"/t/{opened['code']}"
        self.host.do("redeem", token=opened["token"])
        self.link = re.search(r'--table "(.*?)"', self.page)[1]
        self._readings = f"/api/tables/{opened['code']}/readings"
        self._bearer = {"Authorization": f"Bearer {self.link.partition('#')[2]}"}

    @property
    def page(self):
        return unescape(self.host.sees())

    @property
    def tv(self):
        return unescape(self.host.sees("/tv"))

    @property
    def standings(self):
        return [(each["space"], each["lives"]) for each in self.host.summary["players"]]

    @property
    def asked(self):
        prompt = self.host.summary["prompt"]
        return prompt["player"], prompt["topic"]

    def check(self, **query):
        return self.host.request("GET", self._readings, headers=self._bearer, params=query).json()

    def send(self, ending, level, **more):
        reading = {"id": uuid4().hex, "ending": ending, "level": level, **more}
        sent = self.host.request("POST", self._readings, headers=self._bearer, json=reading)
        return sent.json()["outcome"]

    def settle(self, **form):
        offer = re.search(r'name="offer" value="(\w+)"', self.page)[1]
        return self.host.do("offer", offer=offer, **form)

    def undo(self):
        self.host.do("undo", seq=self.host.summary["seq"])

    def watch(self, **form):
        """As the host's page does."""
        return self.host.request("POST", f"/computer/watch/{self.host.code}", data=form)
