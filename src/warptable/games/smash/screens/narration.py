"""The log and the story: what happened, and which rule made it so."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warptable.engine.game import Event
from warptable.engine.wording import count, listing, ordinal
from warptable.games.smash.rules import events as did
from warptable.games.smash.rules.game import Smash
from warptable.kit.presenter import Line

OVERSHOOTS = {
    "stop": "stops on Random",
    "stay": "would overshoot Random, so stays on {}",
    "wrap": "overshoots Random, and wraps round to {}",
    "bounce": "overshoots Random, and bounces back to {}",
}


def tell(game: Smash, event: Event) -> Iterator[Line]:
    names = game.players
    match event:
        case did.PickedItem(seat, name, True) | did.PickedStage(seat, name, True):
            yield Line(f"{names[seat]} has left, so their pick is drawn: {name}.", seat, 25)
        case did.PickedItem(seat, item) if game.item_list.picks_allow:
            yield Line(f"{names[seat]} switches on {item}.", seat, 15)
        case did.PickedItem(seat, item):
            yield Line(f"{names[seat]} switches off {item}.", seat, 16)
        case did.PickedStage(seat, stage):
            does = "adds" if game.stage_list.picks_allow else "bans"
            yield Line(f"{names[seat]} {does} {stage}.", seat, 20)
        case did.StageChosen(stage, int(loser)):
            yield Line(f"{names[loser]} has the loser's pick, and chooses {stage}.", loser, 19)
        case did.StageChosen(stage):
            yield Line(f"The stage is {stage}.")
        case did.StageStruck(stage):
            yield Line(f"The host strikes {stage} from the list.", rule=23)
        case did.FighterDrawn(seat, fighter):
            yield Line(f"{names[seat]} is on Random, and draws {fighter}.", seat, 6)
        case _:
            yield from _tell_progress(game, event)


def _tell_progress(game: Smash, event: Event) -> Iterator[Line]:
    names = game.players
    match event:
        case did.Placed():
            yield _tell_place(game, event)
        case did.Shuffled(fighters):
            yield Line(f"The fighters are shuffled, and {fighters[0]} is first.", rule=27)
        case did.SetOutLate(seat, space, shuffled_fighter):
            fighter = shuffled_fighter or game.settings.track[space]
            yield Line(f"{names[seat]} starts on {fighter}.", seat, 24)
        case did.Won(seat, is_on_time=True):
            yield Line(f"Time is up. {names[seat]} is furthest along, and wins!", seat, 26)
        case did.Won(seat):
            yield Line(f"{names[seat]} wins a match on Random, and with it the game!", seat, 11)


def _tell_place(game: Smash, placed: did.Placed) -> Line:
    random = game.settings.course.random
    space = placed.path[-1] if placed.path else placed.start
    end = placed.shuffled_fighter or game.settings.track[space]
    came = (
        f"{game.players[placed.seat]} {'ties for' if placed.tied else 'is'} {ordinal(placed.place)}"
    )
    rule = 10 if placed.tied else None
    if placed.start == random and placed.place > 1:
        return Line(f"{came}, and stays on Random.", placed.seat, 13)
    if not placed.steps:
        return Line(f"{came}.", placed.seat, rule)
    if placed.mercy:
        came, rule = f"{came} again, earns the mercy move,", 9
    if placed.start + placed.steps > random:
        return Line(
            f"{came} and {OVERSHOOTS[game.options.overshoot].format(end)}.", placed.seat, 12
        )
    return Line(f"{came} and moves {placed.steps}, to {end}.", placed.seat, rule)


def story(game: Smash, events: Sequence[Event]) -> Iterator[Line]:
    results = [event for event in events if isinstance(event, did.Placed)]
    wins = Counter(placed.seat for placed in results if placed.place == 1)
    won = [event for event in events if isinstance(event, did.Won)]
    winners = [each.seat for each in won]
    matches = count(wins.total(), "match", "matches")
    how = "led when time ran out" if won[0].is_on_time else "won on Random"
    yield Line(f"{listing(game.players[s] for s in winners)} {how}, after {matches}.", winners[0])

    yield from _most("wins", wins, game.players)
    denied = {p.seat for p in results if p.start == game.settings.course.random} - {*winners}
    if denied:
        yield Line(f"Also at match point: {listing(game.players[s] for s in sorted(denied))}.")
    yield from _most("mercy moves", Counter(p.seat for p in results if p.mercy), game.players)


def _most(what: str, tally: Counter[int], names: Sequence[str]) -> Iterator[Line]:
    for _, most in tally.most_common(1):
        leaders = listing(names[seat] for seat in sorted(tally) if tally[seat] == most)
        yield Line(f"Most {what}: {leaders}, with {most}.")
