"""The climb, in the order of a turn. Rule numbers are those of rulebook.md.

A meeting can interrupt the pawn or any obstacle. What was left to do waits in the state, and
`_carry_on` takes it up again.
"""

from collections import Counter
from typing import Any, ClassVar

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError, SetupError
from warptable.engine.game import Event, Game
from warptable.engine.prompts import DIE, Answer, Prompt
from warptable.engine.rolloff import RollOff
from warptable.engine.wording import count, quote
from warptable.games.kong import bots
from warptable.games.kong.rules import cards
from warptable.games.kong.rules import events as did
from warptable.games.kong.rules.board import TOP, Route, build
from warptable.games.kong.rules.obstacles import move_obstacles
from warptable.games.kong.rules.options import Options
from warptable.games.kong.rules.plans import BUILT_IN
from warptable.games.kong.rules.state import Climber, Obstacle, Site


class Kong(Game[Options, Site]):
    id = "kong"
    title = "The Girder Climb"
    pitch = "The 1982 Donkey Kong board game. Jump barrels, hammer fireballs and reach the top."
    needs = "nothing else, and bots can fill the seats"
    player_counts = range(2, 5)
    options_type = Options
    state_type = Site
    event_type = did.ClimbEvent
    turn_topic = "white"
    lab = "warptable.games.kong.lab:KongModel"
    presenter = "warptable.games.kong.screens.presenter:KongPresenter"
    bots: ClassVar = {"random": bots.at_random, "greedy": bots.greedy, "search": bots.Search()}
    chores: ClassVar = {"card": "greedy"}
    follow_ups = frozenset(("draw", "red", "forfeit"))

    def __init__(self, players: tuple[str, ...], options: Options) -> None:
        super().__init__(players, options)
        plan = options.board
        self.board = build(BUILT_IN[plan] if isinstance(plan, str) else plan)
        if options.hand * len(players) > (deck := sum(cards.FULL_DECK)):
            raise SetupError(
                f'The deck has {deck} cards, so with {len(players)} players "hand" can be '
                f"{deck // len(players)} at most, not {options.hand}."
            )
        faces, seats = Counter(options.red_die), range(len(players))
        self._white_die = [self.ask("chance", "white", seat, DIE) for seat in seats]
        self._red_die = [
            self.ask("chance", "red", seat, tuple(faces), tuple(faces.values())) for seat in seats
        ]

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
        if site.meeting:
            seat = site.meeting[0]
            if hand := cards.sorts(site.climbers[seat].hand):
                return self.ask("choice", "card", seat, hand)
            return self._ask_for_any("forfeit", seat, site.climbers[seat].pile)
        match site.phase:
            case "white":
                return self._white_die[site.turn]
            case "red":
                return self._red_die[site.turn]
            case "route":
                routes = self.board.routes(site.climbers[site.turn].space, site.white)
                return self.ask("choice", "route", site.turn, routes)
            case "deal" | "draw":
                return self._ask_for_any("draw", site.turn, site.deck)
            case "order" if site.roll_off:
                return self.ask("chance", "order", site.roll_off.seat, DIE)
        return None

    def read(self, site: Site, prompt: Prompt, answer: object) -> Answer:
        try:
            return super().read(site, prompt, answer)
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
            case "draw":
                return self._stir(_draw(site, answer, events), events), events
            case "deal":
                return self._deal(_draw(site, answer, events)), events
        return _roll_for_order(site, answer)

    def winners(self, site: Site) -> tuple[int, ...]:
        """Rule 23."""
        if site.phase != "over":
            return ()
        scores = self.scores(site)
        best = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        return (site.turn,) if site.turn in best else best

    def player_summary(self, site: Site, seat: int) -> dict[str, Any]:
        climber = site.climbers[seat]
        hand = cards.spread(climber.hand)
        return {"space": climber.space, "hand": hand, "score": self.scores(site)[seat]}

    def table_summary(self, site: Site) -> dict[str, Any]:
        return {"barrels": site.barrels, "fireballs": site.fireballs}

    def scores(self, site: Site) -> tuple[int, ...]:
        bonus = self.options.bonus
        return tuple(cards.points(c.pile) + bonus * (c.space == TOP) for c in site.climbers)

    def draws_on(self, site: Site, space: str) -> bool:
        """Rule 9."""
        return space in self.board.red_dots and any(site.deck)

    def threat(self, site: Site) -> Obstacle:
        """What the pawn in a meeting faces."""
        kind = site.mover.kind if site.mover else site.obstacle_on(site.climbers[site.turn].space)
        assert kind
        return kind

    def _ask_for_any(self, topic: str, seat: int, among: cards.Cards) -> Prompt:
        return self.ask("chance", topic, seat, cards.sorts(among), tuple(filter(None, among)))

    def _deal(self, site: Site) -> Site:
        """Rule 5: each player's whole hand, in seat order."""
        if sum(site.climbers[site.turn].hand) < self.options.hand:
            return site
        if site.turn + 1 < len(self.players):
            return replace(site, turn=site.turn + 1)
        return replace(site, phase="order", turn=0)

    def _walk(self, site: Site, route: Route, events: list[Event]) -> Site:
        """Rules 8 and 10: go as far as the next obstacle."""
        steps = 1
        while steps < len(route) and not site.obstacle_on(route[steps - 1]):
            steps += 1
        climber, space, ahead = site.climbers[site.turn], route[steps - 1], route[steps:]
        events.append(did.Walked(site.turn, (climber.space, *route[:steps]), not ahead))
        climbers = _swap(site.climbers, site.turn, replace(climber, space=space))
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
            return _forfeit(site, seat, card, events)
        kind = self.threat(site)
        events.append(did.Played(seat, card, kind, climber.space))
        hand, pile = cards.minus(climber.hand, card), cards.plus(climber.pile, card)
        climbers = _swap(site.climbers, seat, Climber(climber.space, hand, pile))
        site = replace(site, climbers=climbers, meeting=site.meeting[1:])
        return _destroy(site, kind, climber.space) if cards.is_hammer(card) else site

    def _arrive(self, site: Site, events: list[Event]) -> Site:
        """Rules 9 and 23."""
        space = site.climbers[site.turn].space
        if space == TOP:
            site = replace(site, phase="over")
            events.append(did.ReachedTop(site.turn, self.scores(site), self.winners(site)))
            return site
        if self.draws_on(site, space):
            return replace(site, phase="draw")
        return self._stir(site, events)

    def _stir(self, site: Site, events: list[Event]) -> Site:
        """Rules 14 and 15."""
        events.append(did.Stirred(site.red))
        if not site.red:
            return _pass_the_dice(site)
        return self._move_obstacles(
            replace(site, phase="fireball", waiting=site.fireballs[::-1]), events
        )

    def _move_obstacles(self, site: Site, events: list[Event]) -> Site:
        """Rule 13: those in an obstacle's way answer in turn order."""
        site = move_obstacles(self.board, site, events)
        if site.mover is None:
            return _pass_the_dice(site)
        seats = (*range(site.turn, len(self.players)), *range(site.turn))
        meeting = tuple(seat for seat in seats if site.climbers[seat].space == site.mover.space)
        return self._carry_on(replace(site, meeting=meeting), events)


def _roll_for_order(site: Site, die: int) -> tuple[Site, list[Event]]:
    """Rule 6."""
    assert site.roll_off
    roll_off, events = site.roll_off.roll(die)
    if roll_off.settled:
        return replace(site, phase="white", roll_off=None, turn=roll_off.seat), events
    return replace(site, roll_off=roll_off), events


def _draw(site: Site, card: str, events: list[Event]) -> Site:
    climber = site.climbers[site.turn]
    events.append(did.Drew(site.turn, card, climber.space))
    climbers = _swap(
        site.climbers, site.turn, replace(climber, hand=cards.plus(climber.hand, card))
    )
    return replace(site, climbers=climbers, deck=cards.minus(site.deck, card))


def _forfeit(site: Site, seat: int, card: str, events: list[Event]) -> Site:
    """Rule 12."""
    loser, taker = site.climbers[seat], site.climbers[site.turn]
    climbers = _swap(site.climbers, seat, replace(loser, pile=cards.minus(loser.pile, card)))
    if seat != site.turn:
        climbers = _swap(climbers, site.turn, replace(taker, pile=cards.plus(taker.pile, card)))
    events.append(did.Forfeited(seat, loser.space, card, None if seat == site.turn else site.turn))
    return replace(site, climbers=climbers, meeting=site.meeting[1:])


def _destroy(site: Site, kind: Obstacle, space: str) -> Site:
    """Rules 11 and 13: nobody else need face a hammered obstacle."""
    barrels, fireballs = list(site.barrels), list(site.fireballs)
    (barrels if kind == "barrel" else fireballs).remove(space)
    return replace(site, barrels=tuple(barrels), fireballs=tuple(fireballs), mover=None, meeting=())


def _pass_the_dice(site: Site) -> Site:
    return replace(site, phase="white", turn=(site.turn + 1) % len(site.climbers), white=0, red=0)


def _swap(climbers: tuple[Climber, ...], seat: int, climber: Climber) -> tuple[Climber, ...]:
    return (*climbers[:seat], climber, *climbers[seat + 1 :])
