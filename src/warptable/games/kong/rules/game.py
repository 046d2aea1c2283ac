"""The climb, in the order of a turn. Rule numbers are those of rulebook.md.

A meeting can interrupt the pawn or any obstacle. What was left to do waits in the state, and
`_carry_on` takes it up again.
"""

from collections import Counter
from collections.abc import Sequence
from operator import add
from typing import Any

from msgspec.structs import replace

from warptable.engine.capabilities.answers import FollowUps
from warptable.engine.capabilities.revisions import Revisions
from warptable.engine.capabilities.roster import Roster
from warptable.engine.errors import IllegalAnswerError, SetupError
from warptable.engine.game import Event, Game
from warptable.engine.prompts import DIE, Answer, Prompt, listed_option
from warptable.engine.rolloff import RollOff
from warptable.engine.rounds import Round, next_turn
from warptable.engine.wording import count, quote
from warptable.games.kong.rules import arcade, cards, changes
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.board import TOP, Route, build
from warptable.games.kong.rules.obstacles import move_obstacles
from warptable.games.kong.rules.options import Options
from warptable.games.kong.rules.plans import BUILT_IN
from warptable.games.kong.rules.state import Climber, Obstacle, Site

FAIR = (1,) * len(DIE)


class Kong(Game[Options, Site], Roster[Options, Site], Revisions[Site], FollowUps):
    id = "kong"
    player_counts = range(2, 5)
    options_type = Options
    state_type = Site
    event_type = did.ClimbEvent
    turn_topic = "white"
    follow_up_topics = frozenset(("draw", "red", "forfeit"))

    def __init__(self, players: tuple[str, ...], options: Options) -> None:
        super().__init__(players, options)
        plan, self.is_arcade = options.board, options.style == "arcade"
        self.board = build(BUILT_IN[plan] if isinstance(plan, str) else plan)
        if options.hand * len(players) > (deck := sum(cards.FULL_DECK)):
            raise SetupError(
                f'The deck has {deck} cards, so with {len(players)} players "hand" can be '
                f"{deck // len(players)} at most, not {options.hand}."
            )
        faces = Counter(options.red_die)
        self._red_die = tuple(faces), tuple(faces.values())

    def opening(self) -> Site:
        """Rules 4 and 5."""
        return Site(
            phase="deal" if self.options.hand else "order",
            climbers=(Climber(),) * len(self.players),
            deck=cards.FULL_DECK,
            barrels=tuple(space for space in self.board.track if space in self.board.black_dots),
            roll_off=RollOff(tuple(range(len(self.players)))),
        )

    def prompt(self, site: Site) -> Prompt | None:
        if site.dealing:
            return self._ask_for_any("draw", site.dealing[0], site.deck)
        if site.meeting:
            seat = site.meeting[0]
            if hand := cards.sorts(site.climbers[seat].hand):
                return self.ask("choice", "card", seat, hand)
            return self._ask_for_any("forfeit", seat, site.climbers[seat].pile)
        match site.phase:
            case "white":
                return self.ask("chance", "white", site.turn, DIE, FAIR)
            case "red":
                return self.ask("chance", "red", site.turn, *self._red_die)
            case "route":
                routes = self.board.routes(site.climbers[site.turn].space, site.white)
                return self.ask("choice", "route", site.turn, routes)
            case "deal" | "top-up" | "draw":
                return self._ask_for_any("draw", site.turn, site.deck)
            case "order" if site.roll_off:
                return self.ask("chance", "order", site.roll_off.seat, DIE)
        return None

    def read(self, site: Site, prompt: Prompt, answer: object) -> Answer:
        try:
            return listed_option(prompt, answer)
        except IllegalAnswerError as error:
            if prompt.topic != "route":
                raise
            raise IllegalAnswerError(
                f"{quote(answer)} is no route from {site.climbers[site.turn].space}. A route lists "
                f"the {count(site.white, 'space')} entered, each next to the last and none twice, "
                f"as in {quote(prompt.options[0])}."
            ) from error

    def step(self, site: Site, answer: Answer) -> tuple[Site, list[Event]]:
        events: list[Event] = []
        if site.dealing:
            return self._deal_to_latecomer(site, answer, events), events
        if site.meeting:
            return self._carry_on(self._face(site, answer, events), events), events
        match site.phase:
            case "white":
                return replace(site, phase="red", white=answer), events
            case "red":
                red = 0 if answer == "rest" else answer
                return replace(site, phase="route", red=red), [
                    did.Rolled(site.turn, site.white, red)
                ]
            case "route":
                return self._walk(site, answer, events), events
            case "top-up":
                return self._collect(self._draw(site, site.turn, answer, events), events), events
            case "draw":
                return self._stir(self._draw(site, site.turn, answer, events), events), events
            case "deal":
                return self._deal(self._draw(site, site.turn, answer, events), events), events
        return _roll_for_order(site, answer)

    def winners(self, site: Site) -> tuple[int, ...]:
        """Rules 23, 26 and 28."""
        if site.phase != "over":
            return ()
        scores, on_top = self.scores(site), [climber.space == TOP for climber in site.climbers]
        seats = site.in_play if on_top[site.turn] else self.present(site)
        best = max((scores[seat], on_top[seat]) for seat in seats)
        return tuple(seat for seat in seats if (scores[seat], on_top[seat]) == best)

    def player_summary(self, site: Site, seat: int) -> dict[str, Any]:
        climber = site.climbers[seat]
        hand = cards.spread(climber.hand)
        return {"space": climber.space, "hand": hand, "score": self.scores(site)[seat]}

    def table_summary(self, site: Site) -> dict[str, Any]:
        return {"barrels": site.barrels, "fireballs": site.fireballs}

    def why_not_yet(self, site: Site) -> str:
        return "Nobody joins or leaves until the order is settled." if site.roll_off else ""

    def seat_latecomer(self, site: Site, seat: int, events: list[Event]) -> Site:
        """Rule 24. The deck keeps back any cards that are owed already."""
        spare = sum(site.deck) - len(site.dealing) - (site.phase in ("top-up", "draw"))
        dealing = site.dealing + (seat,) * min(self.options.hand, spare)
        return replace(site, climbers=(*site.climbers, Climber()), dealing=dealing)

    def after_leaving(self, site: Site, seat: int, events: list[Event]) -> Site:
        """Rule 25: a turn or a meeting that has begun goes on."""
        is_about_to_roll = seat == site.turn and site.phase == "white"
        return self._pass_the_dice(site, events, is_skipped=True) if is_about_to_roll else site

    def options_for_seats(self, seats: Sequence[int]) -> Options:
        """With more players, the deck may not stretch to such large hands."""
        return replace(
            self.options, hand=min(self.options.hand, sum(cards.FULL_DECK) // len(seats))
        )

    def scores(self, site: Site) -> tuple[int, ...]:
        bonus = self.options.bonus
        scores = tuple([cards.points(c.pile) + bonus * (c.space == TOP) for c in site.climbers])
        if not self.is_arcade or site.roll_off:
            return scores
        return tuple(map(add, scores, self.head_starts(site.round.first)))

    def head_starts(self, first: int) -> list[int]:
        """Each seat's points by rule 29, when this seat has won the roll to start."""
        seats, starters = range(len(self.players)), len(self.starters)
        return [self.is_arcade * arcade.head_start(seat, first, starters) for seat in seats]

    def is_the_last_round(self, site: Site) -> bool:
        """Rules 26 and 28."""
        return site.attendance.is_time_called or (
            self.is_arcade and arcade.is_the_last_round(site, self.present(site))
        )

    def draws_on(self, site: Site, space: str) -> bool:
        """Rule 9."""
        return space in self.board.red_dots and any(site.deck)

    def threat(self, site: Site) -> Obstacle:
        """What the pawn in a meeting faces."""
        kind = site.mover.kind if site.mover else site.obstacle_on(site.climbers[site.turn].space)
        assert kind
        return kind

    def _ask_for_any(self, topic: str, seat: int, among: cards.Cards) -> Prompt:
        return self.ask("chance", topic, seat, cards.sorts(among), cards.numbers(among))

    def _draw(self, site: Site, seat: int, card: str, events: list[Event]) -> Site:
        site = changes.draw(site, seat, card, events)
        if not any(site.deck):
            events.append(did.DeckRanOut())
        return site

    def _deal(self, site: Site, events: list[Event]) -> Site:
        """Rule 5: each player's whole hand, in seat order."""
        if sum(site.climbers[site.turn].hand) < self.options.hand:
            return site
        if site.turn + 1 < len(self.players):
            return replace(site, turn=site.turn + 1)
        events.append(did.Dealt(None, self.options.hand))
        return replace(site, phase="order", turn=0)

    def _deal_to_latecomer(self, site: Site, card: str, events: list[Event]) -> Site:
        """Rule 24."""
        seat, owed = site.dealing[0], site.dealing[1:]
        site = self._draw(site, seat, card, events)
        if seat not in owed:
            events.append(did.Dealt(seat, sum(site.climbers[seat].hand)))
        return replace(site, dealing=owed)

    def _walk(self, site: Site, route: Route, events: list[Event]) -> Site:
        """Rules 8 and 10: go as far as the next obstacle."""
        steps = 1
        while steps < len(route) and not site.obstacle_on(route[steps - 1]):
            steps += 1
        climber, space, ahead = site.climbers[site.turn], route[steps - 1], route[steps:]
        events.append(did.Walked(site.turn, (climber.space, *route[:steps]), not ahead))
        climbers = changes.swap(site.climbers, site.turn, replace(climber, space=space))
        meeting = (site.turn,) if site.obstacle_on(space) else ()
        site = replace(site, phase="walk", climbers=climbers, ahead=ahead, meeting=meeting)
        return self._carry_on(site, events)

    def _carry_on(self, site: Site, events: list[Event]) -> Site:
        """Rules 7 and 13: take up the turn where it stopped, until someone must be asked."""
        while site.meeting:
            seat = site.meeting[0]
            climber, leg = site.climbers[seat], site.mover.leg if site.mover else None
            events.append(did.Met(seat, self.threat(site), climber.space, leg))
            if any(climber.hand) or (self.options.forfeit and any(climber.pile)):
                return site
            events.append(did.Forfeited(seat, climber.space, None, None))
            site = replace(site, meeting=site.meeting[1:])
        if site.phase != "walk":
            return self._move_obstacles(site, events)
        return self._walk(site, site.ahead, events) if site.ahead else self._arrive(site, events)

    def _face(self, site: Site, card: str, events: list[Event]) -> Site:
        """Rules 11 to 13."""
        seat, climber = site.meeting[0], site.climbers[site.meeting[0]]
        if not any(climber.hand):
            return changes.forfeit(site, seat, card, events)
        kind = self.threat(site)
        events.append(did.Played(seat, card, kind, climber.space))
        hand, pile = cards.minus(climber.hand, card), cards.plus(climber.pile, card)
        climbers = changes.swap(site.climbers, seat, Climber(climber.space, hand, pile))
        site = replace(site, climbers=climbers, meeting=site.meeting[1:])
        return changes.destroy(site, kind, climber.space) if cards.is_hammer(card) else site

    def _arrive(self, site: Site, events: list[Event]) -> Site:
        """Rules 23 and 28."""
        if site.climbers[site.turn].space != TOP:
            return self._collect(site, events)
        if self.is_arcade:
            events.append(did.ClimbedOut(site.turn))
            return self._pass_the_dice(site, events)
        site = replace(site, phase="over")
        events.append(did.ReachedTop(site.turn, self.scores(site), self.winners(site)))
        return site

    def _collect(self, site: Site, events: list[Event]) -> Site:
        """Rule 27, and then rule 9."""
        if self.is_arcade and arcade.is_short_of_cards(site):
            return replace(site, phase="top-up")
        if self.draws_on(site, site.climbers[site.turn].space):
            return replace(site, phase="draw")
        return self._stir(site, events)

    def _stir(self, site: Site, events: list[Event]) -> Site:
        """Rules 14 and 15."""
        events.append(did.Stirred(site.red))
        if not site.red:
            return self._pass_the_dice(site, events)
        return self._move_obstacles(
            replace(site, phase="fireball", waiting=site.fireballs[::-1]), events
        )

    def _move_obstacles(self, site: Site, events: list[Event]) -> Site:
        """Rule 13: those in an obstacle's way answer in turn order."""
        site = move_obstacles(self.board, site, events)
        if site.mover is None:
            return self._pass_the_dice(site, events)
        climbers, space = site.climbers, site.mover.space
        meeting = [seat for seat in site.in_play if climbers[seat].space == space]
        if len(meeting) > 1:
            meeting.sort(key=lambda seat: seat < site.turn)
        return self._carry_on(replace(site, meeting=tuple(meeting)), events)

    def _pass_the_dice(self, site: Site, events: list[Event], *, is_skipped: bool = False) -> Site:
        """Rules 25, 26 and 28: on to the next player present, unless the last round is over."""
        present, is_the_last = self.present(site), self.is_the_last_round(site)
        following = next_turn(site.round, site.turn, present, is_the_last, is_skipped=is_skipped)
        if following:
            return replace(
                site, phase="white", turn=following[0], round=following[1], white=0, red=0
            )
        site = replace(site, phase="over", dealing=())
        result = self.scores(site), self.winners(site)
        if arcade.is_anyone_on_top(site):
            events.append(did.LastRoundEnded("top", *result))
        elif site.attendance.is_time_called:
            events.append(did.RanOutOfTime(*result))
        else:
            events.append(did.LastRoundEnded("cards", *result))
        return site


def _roll_for_order(site: Site, die: int) -> tuple[Site, list[Event]]:
    """Rule 6."""
    assert site.roll_off
    roll_off, events = site.roll_off.roll(die)
    if roll_off.settled:
        first = roll_off.seat
        return replace(site, phase="white", roll_off=None, turn=first, round=Round(first)), events
    return replace(site, roll_off=roll_off), events
