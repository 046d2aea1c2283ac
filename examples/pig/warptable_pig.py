"""The dice game Pig, as a game for Warptable."""

import warptable.gamekit as kit


class Options(kit.Struct, frozen=True):
    goal: kit.Annotated[
        int, kit.Meta(ge=10, le=500, title="Goal", description="The score that wins.")
    ] = 100


class State(kit.Struct, frozen=True):
    scores: tuple[int, ...]
    turn: int = 0
    at_stake: int = 0
    is_rolling: bool = True


class Pig(kit.Game[Options, State]):
    """Roll the die as often as you dare, then hold to add your rolls to your score.
    Roll a 1, and your turn ends with nothing. The first to reach the goal wins.
    """

    id, player_counts = "pig", range(2, 9)
    options_type, state_type = Options, State

    def opening(self) -> State:
        return State(scores=(0,) * len(self.players))

    def prompt(self, state: State) -> kit.Prompt | None:
        if self.winners(state):
            return None
        if state.is_rolling:
            return self.ask("chance", "roll", state.turn, kit.DIE)
        return self.ask("choice", "decide", state.turn, ("roll", "hold"))

    def step(self, state: State, answer: kit.Answer) -> tuple[State, list[kit.Event]]:
        if answer == "roll":
            return kit.replace(state, is_rolling=True), []
        if answer not in ("hold", 1):
            return kit.replace(state, at_stake=state.at_stake + answer, is_rolling=False), []
        scores = list(state.scores)
        scores[state.turn] += state.at_stake if answer == "hold" else 0
        return State(tuple(scores), turn=(state.turn + 1) % len(scores)), []

    def winners(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat, score in enumerate(state.scores) if score >= self.options.goal)

    def player_summary(self, state: State, seat: int) -> dict[str, int]:
        return {"score": state.scores[seat]}

    def table_summary(self, state: State) -> dict[str, int]:
        return {"at_stake": state.at_stake}


plugin = kit.Plugin(Pig, pitch="Roll as often as you dare, but a 1 loses it all.")
