"""Bright Ideas: rule 30."""

from msgspec.structs import replace

from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.characters.changes import Learn
from warptable.games.rpg.rules.characters.files import tidied
from warptable.games.rpg.rules.commands.base import Command, Session, Who
from warptable.games.rpg.rules.commands.making import Entries, add_entries, free_id
from warptable.games.rpg.rules.content.bonuses import Bonus
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.content.packs import Ability
from warptable.games.rpg.rules.content.resolving import resolved
from warptable.games.rpg.rules.content.validation import problems_in
from warptable.games.rpg.rules.play.events.talk import IdeaMoved
from warptable.games.rpg.rules.state import Idea


class ProposeIdea(Command, frozen=True, kw_only=True):
    """Proposes a Bright Idea, which waits for the GM."""

    do = "propose-idea"
    is_the_gms = False
    reaches_the_table = True
    who: Who
    idea: Ability
    """The idea, written as an ability."""
    bonus: Bonus | None = None
    """A bonus that it gives: how much to `add`, `to` which number, and `until` when."""

    def carry_out(self, session: Session) -> None:
        name, ideas = session.own(self.who).name, session.campaign.ideas
        if any(each.who == name for each in ideas):
            raise IllegalAnswerError(f"{name} has an idea waiting for the GM already.")
        session.update(ideas=(*ideas, _only_a_technique(session, name, self.idea, self.bonus)))
        session.events.append(IdeaMoved(session.who(name), self.idea.name, "proposed"))


class ApproveIdea(Command, frozen=True, kw_only=True):
    """Approves a Bright Idea, which becomes one of the hero's abilities."""

    do = "approve-idea"
    reaches_the_table = True
    who: Who
    idea: Ability | None = None
    """The idea as the GM has adjusted it. As it was proposed, unless given."""
    bonus: Bonus | None = None
    """The adjusted idea's bonus, as in `propose-idea`."""

    def carry_out(self, session: Session) -> None:
        waiting = _take(session, self.who)
        if self.idea:
            waiting = _only_a_technique(session, waiting.who, self.idea, self.bonus)
        (ability,) = add_entries(session, _as_entries(session.library, waiting))["abilities"]
        character = Learn(ability=ability.id).given(session[waiting.who].character)
        session.change(waiting.who, character=tidied(session.library, character))
        session.events.append(IdeaMoved(session.who(waiting.who), ability.name, "approved"))


class DropIdea(Command, frozen=True, kw_only=True):
    """Drops a Bright Idea. The GM turns it down, or its player takes it back."""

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


def _only_a_technique(session: Session, who: str, given: Ability, bonus: Bonus | None) -> Idea:
    """Without anything that the GM's form would not show, such as passive effects."""
    if not given.use:
        raise IllegalAnswerError("Say what the idea does, and to whom.")
    use = replace(given.use, bonuses=(), own_status=None, amount=None, wields=None, slides=False)
    use = resolved(session.library, replace(use, status=None if bonus else use.status))
    if not any((use.damage, use.heal, use.restore, use.status, use.cure)):
        bonus = bonus or Bonus()
    ability = Ability(name=given.name, text=given.text, use=use, bright_idea=True)
    if problems := list(
        problems_in(session.library, replace(ability, use=replace(use, cure=True)))
    ):
        raise IllegalAnswerError(" ".join(problems))
    return Idea(who=who, ability=ability, bonus=bonus)


def _as_entries(library: Library, idea: Idea) -> Entries:
    """Its id has its inventor's name in it, so that it can be called anything."""
    ability, name = idea.ability, f"{idea.who} {idea.ability.name}"
    ability = replace(ability, id=free_id(library, "abilities", name))
    if not idea.bonus or not (use := ability.use):
        return {"abilities": (ability,)}
    status_id = free_id(library, "statuses", name)
    status = idea.bonus.status(status_id, ability.name, ability.text, is_harmful=use.is_attack)
    ability = replace(ability, use=replace(use, status=status_id))
    return {"abilities": (ability,), "statuses": (status,)}
