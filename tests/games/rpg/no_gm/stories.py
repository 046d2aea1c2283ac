"""Small adventures, and a party to play them."""

import warptable
from tests.games.rpg.tabletop import stated

PLAYERS = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
ENDINGS = [{"name": "Home", "ending": "good"}, {"name": "Jail", "ending": "bad"}]
EITHER_WAY = {"then": {"to": "home"}, "otherwise": {"to": "jail"}}
FIGHT = {"text": "Fight", "fight": True, **EITHER_WAY}
LEAVE = {"text": "Leave", "then": {"to": "home"}}
GIVE_UP = {"text": "Give up", "then": {"to": "jail"}}


def story(*choices, **scene):
    """One scene, and then a good ending or a bad one."""
    return {"name": "Tale", "scenes": [{"name": "Hall", "choices": choices, **scene}, *ENDINGS]}


def foe(name="Ogre", **stats):
    return {"character": stated(name, **stats)}


def party(adventure, *heroes):
    """At the first vote, as Kip unless others are named."""
    heroes = heroes or ("Kip",)
    match = warptable.start("rpg", PLAYERS[: len(heroes)], gm="table", story=adventure)
    return play(match, *heroes)


def play(match, *answers):
    for answer in answers:
        match.answer(answer)
    return match


def ending(match):
    return match.summary().get("ending")


def figures(match):
    return {each["name"]: each for each in match.summary()["figures"]}


def stand_by(match, die=1, until=lambda: False):
    """The heroes end their turns, and every die shows the same but for those that break ties."""
    ties = 0
    while (prompt := match.prompt) and prompt.topic != "vote" and not until():
        ties += prompt.topic == "dice-off"
        if prompt.kind == "chance":
            match.answer(ties % 6 + 1 if prompt.topic == "dice-off" else die)
        else:
            match.answer(["end"] if ("end",) in prompt.options else prompt.options[0])
    return match
