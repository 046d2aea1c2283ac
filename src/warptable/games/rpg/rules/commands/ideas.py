"""Bright Ideas: rule 30."""

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.ids import slug
from warptable.games.rpg.rules.characters.changes import Learn
from warptable.games.rpg.rules.characters.files import tidied
from warptable.games.rpg.rules.commands.base import Command, Session, Who
from warptable.games.rpg.rules.commands.making import write
from warptable.games.rpg.rules.content.packs import Ability
from warptable.games.rpg.rules.content.resolving import resolved
from warptable.games.rpg.rules.content.validation import problems_in
from warptable.games.rpg.rules.play.events.talk import IdeaMoved
from warptable.games.rpg.rules.state import Idea


class ProposeIdea(Command, frozen=True, kw_only=True):
    do = "propose-idea"
    is_the_gms = False
    reaches_the_table = True
    who: Who
    idea: Ability

    def carry_out(self, session: Session) -> None:
        name, ideas = session.own(self.who).name, session.campaign.ideas
        if any(each.who == name for each in ideas):
            raise IllegalAnswerError(f"{name} has an idea waiting for the GM already.")
        ability = _only_a_technique(session, self.idea)
        session.update(ideas=(*ideas, Idea(who=name, ability=ability)))
        session.events.append(IdeaMoved(session.who(name), ability.name, "proposed"))


class ApproveIdea(Command, frozen=True, kw_only=True):
    """As it was proposed or, given `idea`, as the GM has adjusted it."""

    do = "approve-idea"
    reaches_the_table = True
    who: Who
    idea: Ability | None = None

    def carry_out(self, session: Session) -> None:
        waiting = _take(session, self.who)
        ability = _only_a_technique(session, self.idea or waiting.ability)
        write(session, {"abilities": (ability,)})
        learning = resolved(session.library, Learn(ability=slug(ability.name)))
        character = learning.given(session[waiting.who].character)
        session.change(waiting.who, character=tidied(session.library, character))
        session.events.append(IdeaMoved(session.who(waiting.who), ability.name, "approved"))


class DropIdea(Command, frozen=True, kw_only=True):
    """The GM turns it down, or its player takes it back."""

    do = "drop-idea"
    is_the_gms = False
    reaches_the_table = True
    who: Who

    def carry_out(self, session: Session) -> None:
        idea = _take(session, self.who)
        session.events.append(IdeaMoved(session.who(idea.who), idea.ability.name, "dropped"))


def _take(session: Session, who: str) -> Idea:
    name, ideas = session.own(who).name, session.campaign.ideas
    if not (found := next((each for each in ideas if each.who == name), None)):
        raise IllegalAnswerError(f"{name} has no idea waiting.")
    session.update(ideas=tuple(each for each in ideas if each is not found))
    return found


def _only_a_technique(session: Session, given: Ability) -> Ability:
    """Without anything that the GM's form would not show, such as passive effects."""
    if not given.use:
        raise IllegalAnswerError("Say what the idea does, and to whom.")
    use = replace(given.use, bonuses=(), own_status=None, amount=None, wields=None, slides=False)
    ability = resolved(
        session.library, Ability(name=given.name, text=given.text, use=use, bright_idea=True)
    )
    if problems := list(problems_in(session.library, ability)):
        raise IllegalAnswerError(" ".join(problems))
    return ability
