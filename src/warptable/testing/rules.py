"""What any game's rules must do."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

import msgspec

from warptable.engine.capabilities.cooperative import Cooperative
from warptable.engine.capabilities.game_master import GameMaster
from warptable.engine.capabilities.secrets import ANYBODY, Viewer
from warptable.engine.dispatch import every_event_type
from warptable.engine.errors import AnswerError
from warptable.engine.game import AnyGame
from warptable.engine.position import Played, Position
from warptable.engine.prompts import Prompt
from warptable.engine.records import write_record
from warptable.engine.wording import quote
from warptable.kit.match import replay
from warptable.kit.registry import find_plugin, set_up
from warptable.tables.secrets import position_for
from warptable.testing.playing import NAMES, MakeAnswer, as_json, random_game, require

NONSENSE: list[object] = [None, True, 4.0, -7, "", "no such thing", [], [[]], ["?"], {}]
NONSENSE += [{"result": []}, {"do": []}, {"do": "no such thing"}, {"do": "join"}]
GAMES, ENOUGH_ANSWERS, ENOUGH_OF_A_TOPIC = 4, 1500, 20


def check_rules(
    game: str,
    players: int,
    options: Mapping[str, object] = {},
    *,
    make_answer: MakeAnswer | None = None,
) -> None:
    """Play a few seeded games at random, and check the positions that come up."""
    rules, answers = set_up(game, NAMES[:players], options), 0
    for seed in range(GAMES):
        if seed > 1 and answers > ENOUGH_ANSWERS:
            return
        history = random_game(rules, seed, make_answer)
        answers += len(history)
        positions = [Position.opening(rules), *(played.position for played in history)]
        sample = _of_each_topic(positions, Random(seed))
        for number, position in enumerate(positions):
            try:
                _check_position(position)
                if number in sample:
                    _check_answers(position)
            except AssertionError as error:
                answered = quote([played.answer for played in history[:number]][-5:])
                error.add_note(
                    f"It is {game} for {players}, with {dict(options)}, after {answered}."
                )
                raise
        _check_history(rules, history)
        _check_bots(positions, Random(seed))


def _of_each_topic(positions: Sequence[Position], random: Random) -> set[int]:
    """The numbers of some positions, since trying every answer at all of them is slow."""
    by_topic = defaultdict(list)
    for number, position in enumerate(positions):
        by_topic[position.prompt and position.prompt.topic].append(number)
    return {
        number
        for numbers in by_topic.values()
        for number in random.sample(numbers, min(len(numbers), ENOUGH_OF_A_TOPIC))
    }


def _check_position(position: Position) -> None:
    if not position.game.has(GameMaster):
        is_over = position.prompt is None
        is_lost = is_over and not position.winners and position.game.has(Cooperative)
        require(
            bool(position.winners) == is_over or is_lost,
            "It must have winners when it ends, and not before.",
        )
    if position.prompt:
        _check_prompt(position.prompt)
    for viewer in (None, ANYBODY, Viewer(seat=0)):
        _check_saving(position_for(position, viewer) if viewer else position)


def _check_answers(position: Position) -> None:
    if position.prompt:
        _check_listed_answers(position, position.prompt)
    before = position.save()
    for wrong in NONSENSE:
        if not _is_refused(position, wrong):
            raise AssertionError(f"It accepted {quote(wrong)}.")
    require(position.save() == before, "A refused answer changed the state.")


def _check_prompt(prompt: Prompt) -> None:
    options, weights = prompt.options, prompt.weights
    require(options or prompt.kind == "report", f'"{prompt.topic}" has no options.')
    require(len(set(options)) == len(options), f'"{prompt.topic}" lists an option twice.')
    require((weights is not None) == (prompt.kind == "chance"), "Only a chance has weights.")
    if weights is not None:
        are_whole = all(type(weight) is int and weight > 0 for weight in weights)
        require(are_whole and len(weights) == len(options), "Each outcome needs a whole weight.")


def _check_listed_answers(position: Position, prompt: Prompt) -> None:
    for option in () if prompt.kind == "report" else prompt.options:
        try:
            played = position.play(as_json(option))
        except AnswerError as error:
            raise AssertionError(f"It refused its own {quote(option)}.") from error
        if played.answer != option:
            raise AssertionError(f"It read its own {quote(option)} as something else.")


def _check_saving(position: Position) -> None:
    try:
        loaded = Position.load(position.game, position.save())
        is_the_same = (loaded.state, hash(loaded.state)) == (position.state, hash(position.state))
    except (msgspec.MsgspecError, TypeError) as error:
        raise AssertionError(f"A state cannot be saved, loaded and hashed: {error}") from error
    require(is_the_same, "A state is different once it has been saved and loaded.")


def _check_history(game: AnyGame, history: Sequence[Played]) -> None:
    events = [event for played in history for event in played.events]
    try:
        saved = msgspec.json.encode(events)
        loaded = msgspec.json.decode(saved, type=list[every_event_type(type(game))])  # type: ignore[misc]
    except msgspec.MsgspecError as error:
        raise AssertionError(
            f"An event cannot be saved, or is not in event_type: {error}"
        ) from error
    require(loaded == events, "An event is different once it has been saved and loaded.")

    record = as_json(write_record(game, [played.answer for played in history]))
    opening = Position.opening(set_up(record["game"], record["players"], record["options"]))
    states = [played.position.state for played in opening.play_through(record["answers"])]
    require(states == [each.position.state for each in history], "Its record replays differently.")
    end = history[-1].position if history else opening
    require(replay(record).summary() == end.summary(), "Its record has another summary.")


def _check_bots(positions: Sequence[Position], random: Random) -> None:
    """Each bot answers one choice of the game, seeing only what that seat may."""
    bots = find_plugin(positions[0].game.id).bots
    choices = [each for each in positions if each.prompt and each.prompt.kind == "choice"]
    for name, bot in bots.by_name.items() if bots and choices else ():
        position = random.choice(choices)
        prompt = position.pending()
        seen = position_for(position, Viewer(prompt.is_for_the_host, prompt.seat))
        answer = bot(seen.game, seen.state, prompt, random)
        require(
            answer in prompt.options,
            f"The {name} bot answered {quote(answer)}, which is no option.",
        )


def _is_refused(position: Position, answer: object) -> bool:
    try:
        position.play(answer)
    except AnswerError:
        return True
    return False
