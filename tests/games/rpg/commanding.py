"""Random commands, most of which make sense for the campaign as it stands."""

import json
from random import Random

import msgspec

import warptable
from warptable.engine.position import Position
from warptable.games.rpg.rules.characters.changes import CHANGES
from warptable.games.rpg.rules.commands.dispatch import COMMANDS
from warptable.games.rpg.rules.content.effects import STATS
from warptable.games.rpg.rules.content.loading import library_of
from warptable.kit.registry import set_up

PLAYERS = ["Ann", "Bob", "Cy"]
LIBRARY = library_of()
LIKELY = ["fight", "summon", "gain", "prepare", "timed-hit", "use", "walk", "door"]
IN_FOG = [
    {"do": "map", "width": 12, "height": 10},
    {"do": "draw-wall", "line": [6000, 0, 6000, 10_000]},
    {"do": "draw-door", "line": [6000, 5000, 6000, 6000]},
    {"do": "fog"},
]


def random_command(campaign, random):
    pick = random.choice
    names = [each.name for each in campaign.stage.figures] or ["Nobody"]
    who = pick([*names, *[roll.who for roll in campaign.rolls] * 5])
    held = [s.id for f in campaign.stage.figures if f.name == who for s in f.character.items]
    grid = campaign.stage.grid
    values = {
        "who": who,
        "against": pick(names),
        "target": pick(names),
        "of": pick(names),
        "to": pick([pick(names), pick(STATS), random.randint(0, 9), pick(["reveal", "hide"])]),
        "number": pick(["hp", "hp", "fp", "max-hp", "max-fp", "heart", "speed", "turn-order"]),
        "creature": pick(list(LIBRARY.creatures)),
        "status": pick(list(LIBRARY.statuses)),
        "ability": pick(list(LIBRARY.abilities)),
        "perk": pick(list(LIBRARY.perks)),
        "name": pick([each.name for each in campaign.encounters] or ["Ambush"]),
        "climate": pick(["cold", "freezing", "dark", "hot"]),
        "toggle": pick(["from-above", "sneaking"]),
        "player": pick([*PLAYERS, "GM"]),
        "side": pick(["party", "enemy", "enemy", "neutral"]),
        "squares": [random.randint(0, 9) for _ in range(4)],
        "line": [random.randint(2, 16) * 500 for _ in range(4)],
        "at": pick([door.middle for door in grid.doors] if grid and grid.doors else [(0, 0)]),
        "obstacle": pick(["wall", "pit"]),
        **dict.fromkeys(("item", "id", "for_item"), pick([*held * 30, *LIBRARY.items])),
        **dict.fromkeys(("stat", "raises"), pick(STATS)),
        **dict.fromkeys(
            ("text", "about", "title", "description"), f"<marquee>{random.randint(0, 3)}"
        ),
        **{
            each: random.randint(4, 9) for each in ("width", "height", "difficulty", "xp", "x", "y")
        },
        **{each: random.randint(0, 3) for each in ("count", "fp", "bonus", "for_count")},
        **{
            each: random.random() < 0.4
            for each in ["hidden", "veiled", "bot", "accept", "aye", "secret", "shop", "fog"]
        },
    }
    if campaign.draft and random.random() < 0.2:
        return {"do": "backstage", "open": False}
    do = pick([*COMMANDS, *LIKELY * 3])
    fields = msgspec.structs.fields(COMMANDS[do])
    given = {
        f.name: values[f.name]
        for f in fields
        if f.name in values and (f.required or random.random() < 0.6)
    }
    given |= made_up(campaign, random).get(do, {})
    given |= {"who": who} if do in CHANGES else {}
    return {"do": do, **given, **({"by": pick(PLAYERS)} if random.random() < 0.2 else {})}


def made_up(campaign, random):
    """Fields for the commands that share a field's name with others, or need whole entries."""
    name = f"<marquee>{random.randint(0, 2)}"
    scenes = [each.id for each in campaign.story.scenes] if campaign.story else []
    scene = {"id": random.choice(scenes or ["nowhere"])}
    ability = {"name": name, "use": {"damage": "power", "status": "frozen"}}
    creature = {"name": name, "stats": dict.fromkeys(STATS, 3), "effects": [{"grant": name}]}
    return {
        **dict.fromkeys(("go-to-scene", "draft-scene", "delete-scene"), scene),
        "write-scene": scene,
        "move-scene": scene | {"to": 1},
        "load-story": {"story": "the-missing-lunch"},
        "make": {"creatures": [creature], "abilities": [ability], "summon": 1},
        "propose-idea": {"idea": ability},
        "change-hp": {"amount": random.randint(-4, 3)},
        "say": {"to": random.choice(["", "GM", *PLAYERS])},
        "handout": {"show": True},
        "house-rules": {"sure_six": True},
    }


def random_campaign(seed, length):
    random = Random(seed)
    position = Position.opening(set_up("rpg", PLAYERS, {"adventure": True}))
    opening = IN_FOG * (seed % 2)
    for _ in range(length):
        options = position.prompt.options
        answers = options and random.random() < 0.55
        answer = random.choice(options[:8]) if answers else random_command(position.state, random)
        answer = opening.pop(0) if opening else answer
        try:
            played = position.play(json.loads(json.dumps(answer)))
        except warptable.AnswerError:
            assert not answers, answer
            continue
        position = played.position
        yield played


def random_answer(campaign, prompt, random):
    """For the shared checks. They give a listed answer themselves if this one is refused."""
    is_listed = prompt.options and random.random() < 0.55
    return random.choice(prompt.options[:8]) if is_listed else random_command(campaign, random)
