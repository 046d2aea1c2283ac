"""The race, in the order of a turn. Rule numbers are those of rulebook.md.

A racer keeps the tile they rolled from until they clear the level at the end of their move, so a
death or a void move only has to drop the move.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from warptable.engine.capabilities.revisions import Revisions
from warptable.engine.capabilities.roster import Roster
from warptable.engine.errors import IllegalAnswerError, SetupError
from warptable.engine.game import Event, Game
from warptable.engine.prompts import DIE, Answer, Prompt
from warptable.engine.rolloff import RollOff
from warptable.engine.rounds import Round
from warptable.games.world.rules import events as did
from warptable.games.world.rules import turns
from warptable.games.world.rules.mistakes import playable_route
from warptable.games.world.rules.options import MOST_LIVES, MOST_PLAYERS, Options
from warptable.games.world.rules.overworld import overworld_of
from warptable.games.world.rules.reports import RESULTS, read_report, unpack_report
from warptable.games.world.rules.route import COIN, Coin
from warptable.games.world.rules.state import Move, Race, Racer


class World(Game[Options, Race], Roster[Options, Race], Revisions[Race]):
    id = "world"
    player_counts = range(2, MOST_PLAYERS + 1)
    options_type = Options
    state_type = Race
    event_type = did.RaceEvent
    turn_topic = "move"

    def __init__(self, players: tuple[str, ...], options: Options) -> None:
        super().__init__(players, options)
        self.overworld = overworld_of(options.map)
        self.tiles = self.overworld.tiles
        self.route = playable_route(self.overworld, star_world_open=options.star_world == "open")
        self._lives = options.seat_lives or (options.lives,) * len(players)
        if len(self._lives) != len(players):
            raise SetupError(
                f'"seat_lives" has {len(self._lives)} numbers, for {len(players)} players.'
            )

    @classmethod
    def players_for(cls, options: Options) -> range:
        seats = len(options.seat_lives or ())
        return range(seats, seats + 1) if seats else cls.player_counts

    def opening(self) -> Race:
        """Rules 3 and 4."""
        seats = tuple(range(len(self.players)))
        racers = tuple(Racer(self.overworld.start, lives) for lives in self._lives)
        return Race(racers, RollOff(seats))

    def prompt(self, race: Race) -> Prompt | None:
        if race.winners:
            return None
        if race.roll_off:
            return self.ask("chance", "order", race.roll_off.seat, DIE)
        if race.move is None:
            return self.ask("chance", "move", race.turn, DIE)
        if self._needs_coin(race.move):
            return self.ask("chance", "coin", race.turn, COIN)
        return self.ask("report", "level", race.turn, RESULTS)

    def read(self, race: Race, prompt: Prompt, answer: object) -> Answer:
        if prompt.topic == "level":
            return read_report(prompt, answer)
        return super().read(race, prompt, answer)

    def step(self, race: Race, answer: Answer) -> tuple[Race, list[Event]]:
        if race.roll_off:
            roll_off, events = race.roll_off.roll(answer)
            if roll_off.settled:
                first = roll_off.seat
                return replace(race, roll_off=None, turn=first, round=Round(first)), events
            return replace(race, roll_off=roll_off), events

        events = []
        if race.move is None:
            return self._roll(race, answer, events), events
        if self._needs_coin(race.move):
            return self._flip(race, race.move, answer, events), events
        return self._play_level(race, race.move, answer, events), events

    def winners(self, race: Race) -> tuple[int, ...]:
        return race.winners

    def player_summary(self, race: Race, seat: int) -> dict[str, Any]:
        return {"space": race.pawn(seat), "lives": race.racers[seat].lives}

    def why_not_yet(self, race: Race) -> str:
        return "Nobody joins or leaves until the order is settled." if race.roll_off else ""

    def seat_latecomer(self, race: Race, seat: int, events: list[Event]) -> Race:
        """Rule 18."""
        racers = [race.racers[each] for each in race.racing]
        last = max(racers, key=lambda racer: self.route.fewest_steps[racer.space])
        latecomer = Racer(last.space, min(racer.lives for racer in racers))
        events.append(did.SetOutLate(seat, latecomer.space, latecomer.lives))
        return replace(race, racers=(*race.racers, latecomer))

    def after_leaving(self, race: Race, seat: int, events: list[Event]) -> Race:
        """Rule 19."""
        if len(race.racing) < 2:
            raise IllegalAnswerError(
                "At least 2 players must stay in the race. The host can call time instead."
            )
        if seat != race.turn:
            return race
        if race.move:
            events.append(did.TurnVoided(seat, race.move.tile, race.racer.space))
        return turns.pass_the_die(self.route, race, events, is_skipped=not race.move)

    def options_for_seats(self, seats: Sequence[int]) -> Options:
        """A latecomer has the usual lives."""
        if not self.options.seat_lives:
            return self.options
        lives = dict(enumerate(self.options.seat_lives))
        return replace(
            self.options, seat_lives=tuple(lives.get(seat, self.options.lives) for seat in seats)
        )

    def _roll(self, race: Race, die: int, events: list[Event]) -> Race:
        """Rules 5 and 12: set out, by the coin that this tile was cleared with."""
        events.append(did.Rolled(race.turn, die))
        return self._walk(race, Move(race.racer.space, die, race.racer.coin), events)

    def _needs_coin(self, move: Move) -> bool:
        """Rules 10, 12 and 13: whether passing a fork, landing on it or leaving it again."""
        return move.coin is None and self.route.is_fork(move.tile)

    def _flip(self, race: Race, move: Move, coin: Coin, events: list[Event]) -> Race:
        towards = self.route.way_out(move.tile, coin).to
        events.append(did.Flipped(race.turn, move.tile, coin, towards, not move.steps_left))
        return self._walk(race, replace(move, coin=coin), events)

    def _walk(self, race: Race, move: Move, events: list[Event]) -> Race:
        """Rule 6: step on until the steps run out, a fork wants its coin, or a door is reached."""
        path = [move.tile]
        while move.steps_left and not self._needs_coin(move) and not self._at_door(move):
            way = self.route.way_out(move.tile, move.coin)
            path += (*way.via, way.to)
            move = Move(way.to, move.steps_left - 1)
        if len(path) > 1:
            events.append(did.Walked(race.turn, tuple(path), move.steps_left))

        if move.steps_left and self._at_door(move):
            return self._reach_door_early(race, move, events)
        while self.tiles[move.tile].kind == "house":
            move = self._go_on_from_house(race, move, events)
        return replace(race, move=move)

    def _go_on_from_house(self, race: Race, move: Move, events: list[Event]) -> Move:
        """Rule 7."""
        way = self.route.way_out(move.tile, None)
        events.append(did.WentOn(race.turn, (move.tile, *way.via, way.to)))
        return Move(way.to, 0)

    def _reach_door_early(self, race: Race, move: Move, events: list[Event]) -> Race:
        """Rule 16, and the `exact_finish` option."""
        if self.options.exact_finish:
            events.append(did.Overshot(race.turn, move.tile, move.steps_left, race.racer.space))
            return turns.pass_the_die(self.route, race, events)
        events.append(did.StoppedAtDoor(race.turn, move.tile, move.steps_left))
        return replace(race, move=Move(move.tile, 0))

    def _play_level(self, race: Race, move: Move, report: Answer, events: list[Event]) -> Race:
        """Rule 8: 1-UPs count first, so one can save a last life."""
        result, one_ups = unpack_report(report)
        lives = min(race.racer.lives + one_ups, MOST_LIVES)
        if one_ups:
            events.append(did.GainedLives(race.turn, one_ups, lives))
        if result == "cleared":
            return self._clear(race, move, lives, events)
        return self._die(race, move, lives - 1, events)

    def _die(self, race: Race, move: Move, lives: int, events: list[Event]) -> Race:
        """Rules 8 and 13, and the `attempts` option."""
        events.append(did.Died(race.turn, move.tile, lives))
        race = race.with_racer(Racer(race.racer.space, lives, coin=None))
        if not lives:
            return self._go_out(race, move, events)
        if tries_left := self.options.attempts - move.deaths - 1:
            events.append(did.TriesAgain(race.turn, tries_left))
            return replace(race, move=replace(move, deaths=move.deaths + 1))
        events.append(did.SentBack(race.turn, move.tile, race.racer.space))
        return turns.pass_the_die(self.route, race, events, is_skipped=not race.move)

    def _clear(self, race: Race, move: Move, lives: int, events: list[Event]) -> Race:
        """Rules 8 and 16."""
        events.append(did.Cleared(race.turn, move.tile))
        race = race.with_racer(Racer(move.tile, lives, move.coin))
        if self._at_door(move):
            events.append(did.Won(race.turn, "beating-bowser"))
            return replace(race, move=None, winners=(race.turn,))
        return turns.pass_the_die(self.route, race, events)

    def _go_out(self, race: Race, move: Move, events: list[Event]) -> Race:
        """Rule 17."""
        events.append(did.WentOut(race.turn, move.tile, race.racer.space))
        if len(still_in := race.racing) > 1:
            return turns.pass_the_die(self.route, race, events)
        events.append(did.Won(still_in[0], "outlasting"))
        return replace(race, move=None, winners=still_in)

    def _at_door(self, move: Move) -> bool:
        return self.tiles[move.tile].kind == "door"
