"""The roster's commands, and a match that has been played so far."""

import warptable

CALL_TIME = {"do": "call-time"}
THREE = ["Ann", "Bob", "Cy"]


def join(player):
    return {"do": "join", "player": player}


def leave(player):
    return {"do": "leave", "player": player}


def played(game, players, *answers, **options):
    match = warptable.start(game, players, **options)
    for answer in answers:
        match.answer(answer)
    assert warptable.replay(match.record()).summary() == match.summary()
    return match


def each(match, field):
    return [player[field] for player in match.summary()["players"]]


def asks(match):
    return match.prompt.player, match.prompt.topic
