"""How each creature, ability and weapon of the role-playing game's packs does, between bots."""

import argparse

from warptable.games.rpg.rules.content.effects import STATS
from warptable.games.rpg.rules.content.loading import library_of
from warptable.games.rpg.rules.game import Rpg
from warptable.lab.playing import play
from warptable.lab.studies import study_of

LIBRARY = library_of()
PLAIN = dict.fromkeys(STATS, 4) | {"heart": 6, "defense": 2, "speed": 3}


def party_wins(games, **skills):
    tally = play(study_of(Rpg, skills).model, 0, range(games))
    return f"{tally.win_rate(0).mean:5.0%} won, {tally.stalemates / games:3.0%} stalemates"


def pair(**more):
    return [{"name": "Hero", "stats": PLAIN, **more}] * 2


def main(games):
    print("The four ready heroes, against six of a creature or a boss with two guards")
    for creature in LIBRARY.creatures.values():
        enemy = [creature.id, *["toad-guard"] * 2] if creature.boss else [creature.id] * 6
        print(f"  {creature.name:24}{party_wins(games, enemy=enemy)}")

    print("Two plain heroes against two others, given one thing more")
    print(f"  {'Nothing':24}{party_wins(games, party=pair(), enemy=pair())}")
    for ability in LIBRARY.abilities.values():
        if ability.use and not ability.everyone:
            party = pair(abilities=[ability.id])
            print(f"  {ability.name:24}{party_wins(games, party=party, enemy=pair())}")
    for item in LIBRARY.items.values():
        party = pair(items=[{"id": item.id, "equipped": bool(item.equip)}])
        print(f"  {item.name:24}{party_wins(games, party=party, enemy=pair())}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    main(parser.parse_args().games)
