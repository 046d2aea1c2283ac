"""The people and bots that `soak` sets on the server, and what each knows it was promised."""

import json
import secrets
import time
from collections import Counter
from http.client import HTTPConnection
from urllib.parse import urlencode

import warptable
from tests.games.rpg.commanding import random_command
from tests.games.rpg.extremes import extreme_command
from tests.playing import random_answer
from warptable.engine.position import Position
from warptable.engine.records import write_record
from warptable.kit.registry import set_up
from warptable.tables import hosting
from warptable.tables.line_up import Player

PLAYERS, LATECOMERS = ["Ann", "Bob", "Cy"], ["Di", "Ed"]
LONGEST_GAME, LONGEST_IMPORT = 400, 60


class LossError(Exception):
    """The server broke a promise."""


class Host:
    """A kept connection, with one table's token and a browser's cookie."""

    def __init__(self, random):
        self.random, self.tally = random, Counter()
        self.code = self.token = None
        self._cookie, self._is_redeemed = secrets.token_urlsafe(24), False

    def connect(self, port):
        self._origin = f"http://127.0.0.1:{port}"
        self.connection = HTTPConnection("127.0.0.1", port, timeout=30)

    def api(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        return self._send(method, f"/api/tables{path}", body and json.dumps(body), headers)

    def press(self, action, **form):
        if not self._is_redeemed and action != "redeem":
            self.press("redeem", token=self.token)
            self._is_redeemed = True
        headers = {
            "Origin": self._origin,
            "Cookie": f"warptable={self._cookie}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self._send("POST", f"/t/{self.code}/do/{action}", urlencode(form), headers)

    def _send(self, method, path, body, headers):
        self.connection.request(method, path, body, headers)
        reply = self.connection.getresponse()
        text = reply.read()
        if reply.status >= 300:
            raise LossError(f"{method} {path} gave {reply.status} for {str(body)[:300]}: {text}")
        return json.loads(text)


class People(Host):
    """Plays at random, and keeps its own copy of the game to hold the saved table against.

    `history` has the position after each acknowledged answer. `unconfirmed` is what that would be
    if the request that is on its way were saved.
    """

    def __init__(self, game, random):
        super().__init__(random)
        self._rules = set_up(game, PLAYERS, {"adventure": True} if game == "rpg" else {})
        self.history, self.unconfirmed, self._seq = [], None, 0

    @property
    def is_done(self):
        return self.code and (len(self.history) > LONGEST_GAME or not self.history[-1].prompt)

    def act(self):
        if not self.code:
            self._import()
        elif len(self.history) > 1 and self.random.random() < 0.08:
            self._undo()
        else:
            self._answer()

    def check(self, db):
        if not self.code:
            return
        table = db.table(self.code)
        given = sum(step.by_a_person for step in db.steps(self.code, 0, table.step, states=False))
        for history in filter(None, (self.history, self.unconfirmed)):
            if (given, table.position.state) == (len(history) - 1, history[-1].state):
                self.tally["saved but never acknowledged"] += history is self.unconfirmed
                self.history, self.unconfirmed, self._seq = history, None, table.seq
                return
        raise LossError(
            f"{self.code} has {given} answers; {len(self.history) - 1} were acknowledged."
        )

    def _import(self):
        history, answers = [Position.opening(self._rules)], []
        for _ in range(self.random.randrange(LONGEST_IMPORT)):
            if history[-1].prompt:
                given, after = self._next(history[-1])
                history.append(after)
                answers += given
        opened = self.api("POST", "", {**write_record(self._rules, answers), "dice": "real"})
        self.code, self.token, self.history = opened["code"], opened["token"], history
        self.tally["imports"] += 1
        self._seq = self.api("GET", f"/{self.code}")["seq"]

    def _answer(self):
        (answer, *_), after = self._next(self.history[-1])
        self.unconfirmed = [*self.history, after]
        reply = self.api("POST", f"/{self.code}/answers", {"seq": self._seq, "answer": answer})
        self.history, self.unconfirmed, self._seq = self.unconfirmed, None, reply["seq"]
        self.tally[f"answers in {self._rules.id}"] += 1
        if isinstance(answer, dict) and "do" in answer:
            is_roster = answer["do"] in ("join", "leave")
            self.tally[
                "answers that were joins or leaves"
                if is_roster
                else "answers that were other commands"
            ] += 1

    def _undo(self):
        self.unconfirmed = self.history[:-1]
        self.press("undo", seq=self._seq)
        self.history, self.unconfirmed, self._seq = self.unconfirmed, None, self._seq + 1
        self.tally["undos"] += 1

    def _next(self, position):
        """An answer that the rules take, with the forced ones that follow, and where they lead."""
        while True:
            try:
                played = position.play(self._guess(position))
                break
            except warptable.AnswerError:
                continue
        answers = [played.answer]
        while (prompt := played.position.prompt) and prompt.is_forced:
            played = played.position.play(prompt.options[0])
            answers.append(played.answer)
        return answers, played.position

    def _guess(self, position):
        random, prompt = self.random, position.prompt
        if random.random() < 0.08:
            player = random.choice(PLAYERS + LATECOMERS)
            return {"do": random.choice(["join", "leave"]), "player": player}
        if self._rules.id == "rpg" and (not prompt.options or random.random() < 0.5):
            command = extreme_command if random.random() < 0.2 else random_command
            return command(position.state, random)
        return random_answer(prompt, random)


class Bots(Host):
    """Watches two bots play `kong`. Whatever it has been shown must have been saved."""

    def __init__(self, db, random):
        super().__init__(random)
        players = [Player("", "greedy"), Player("", "random")]
        table = hosting.open_game(db, "kong", players, {}, "table")
        self.code, self.token, self._seq, self.is_done = table.code, table.host_token, 0, False

    def connect(self, port):
        super().connect(port)
        self._is_playing = False

    def act(self):
        if not self._is_playing:
            self.press("rename", title="Bots")  # Any change wakes them.
            self.press("skip")
            self._is_playing = True
        time.sleep(0.02)
        summary = self.api("GET", f"/{self.code}")
        self.tally["bots' steps"] += max(summary["seq"] - self._seq, 0)
        self._seq, self.is_done = summary["seq"], summary["finished"]

    def check(self, db):
        if (seq := db.table(self.code).seq) < self._seq:
            raise LossError(f"{self.code} is at seq {seq}, but was seen at {self._seq}.")
