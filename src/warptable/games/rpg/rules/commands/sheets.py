"""Changes to a sheet, made at the table."""

from warptable.engine.errors import IllegalAnswerError
from warptable.games.rpg.rules.characters import changes
from warptable.games.rpg.rules.characters.changes import Change
from warptable.games.rpg.rules.characters.inventory import item_or_stand_in
from warptable.games.rpg.rules.commands.base import Session
from warptable.games.rpg.rules.content.library import Library
from warptable.games.rpg.rules.play import spawning
from warptable.games.rpg.rules.play.events import sheets as did
from warptable.games.rpg.rules.play.events.base import Who
from warptable.games.rpg.rules.play.stage import Figure

_MAY_BRING_A_FOLLOWER = changes.BuyPerk | changes.Describe | changes.LevelUp


def change_sheet(session: Session, who: str | None, wanted: Change) -> None:
    """With no `who`, the GM's change is made to every hero."""
    if who is None and session.seat is not None:
        raise IllegalAnswerError('Say "who" this is for.')
    if (
        isinstance(wanted, changes.Buy)
        and session.seat is not None
        and not session.campaign.scene.has_shop
    ):
        raise IllegalAnswerError("There is no shop here.")
    for figure in [session.own(who)] if who else [f for f in session.stage.figures if f.is_hero]:
        character = changes.change(session.library, figure.character, wanted)
        session.change(figure.name, character=character)
        after = session[figure.name]
        session.events.append(
            _growth(session.library, wanted, after)
            or _goods(session.library, wanted, figure, after)
        )
        if figure.is_hero and session.revision.ties_followers_to_perks:
            spawning.change_followers(session, figure, after)
        elif figure.is_hero and isinstance(wanted, _MAY_BRING_A_FOLLOWER):
            spawning.bring_followers(session, after)


def _growth(library: Library, made: Change, after: Figure) -> did.GrowthEvent | None:
    who = Who.of(after)
    match made:
        case changes.AwardXp(xp=xp):
            return did.XpAwarded(who, xp)
        case changes.LevelUp(raises=raises, career=career):
            entered = career and library.all("classes")[career].name
            return did.LevelReached(who, after.character.level, raises, entered)
        case changes.BuyPerk(perk=perk):
            return did.Learned(who, "perk", library.title(library.all("perks")[perk]))
        case changes.Learn(ability=ability):
            return did.Learned(who, "ability", library.title(library.abilities[ability]))
        case changes.Unlearn(bought=bought):
            entry = library.perks.get(bought or "") or library.abilities.get(bought or "")
            return did.Unlearned(who, library.title(entry) if entry else bought)
        case changes.Describe() | changes.AcceptPacks():
            return did.SheetFilledIn(who)
    return None


def _goods(library: Library, made: Change, before: Figure, after: Figure) -> did.GoodsEvent:
    who = Who.of(after)
    match made:
        case changes.Buy(item=item, count=count):
            price = before.character.coins - after.character.coins
            return did.Bought(who, did.Goods.of(library, item, count), price)
        case changes.Drop(item=item, count=count):
            return did.Dropped(who, did.Goods.of(library, item, count))
        case changes.Gain(item=item, count=count):
            return did.Granted(who, did.Goods.of(library, item, abs(count)), is_taken=count < 0)
        case changes.Equip(item=item, on=on):
            return did.Equipped(who, library.title(item_or_stand_in(library, item)), on)
    raise NotImplementedError(f"No event records {made.do}.")
