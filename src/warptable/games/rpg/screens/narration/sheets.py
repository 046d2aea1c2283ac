"""Words for changes to a character's sheet, and for trades."""

from collections import Counter

from warptable.engine.wording import count, listing
from warptable.games.rpg.rules.content.effects import label
from warptable.games.rpg.rules.play.events import sheets as did
from warptable.games.rpg.screens.narration.sentences import about
from warptable.kit.presenter import Line


def line(event: did.SheetEvent) -> Line:
    if isinstance(event, did.TradeDeclined):
        return Line(f"{event.who.name}'s trade with {event.to.name} is off.")
    return about(event.who, _growth(event) if isinstance(event, did.GrowthEvent) else _goods(event))


def terms(trade: did.Traded) -> str:
    """Who gets what, and for what: `Kip Mushroom for 5 coins`."""
    back = f" for {some(trade.in_return)}" if trade.in_return else ""
    return f"{trade.to.name} {some(trade.goods)}{back}"


def _growth(event: did.GrowthEvent) -> str:
    match event:
        case did.XpAwarded(xp=xp):
            return f"is awarded {xp} XP"
        case did.LevelReached():
            return f"reaches level {event.level}, with {_gains(event)}"
        case did.Learned(kind=kind, title=title):
            return f"takes the perk {title}" if kind == "perk" else f"learns {title}"
        case did.Unlearned(bought=bought):
            return f"gives up {bought or 'their last level'}"
        case did.SheetFilledIn():
            return "fills in their sheet"


def _goods(event: did.GoodsEvent) -> str:
    match event:
        case did.Bought(goods=goods, price=price):
            return f"buys {some(goods)} for {count(price, 'coin')}"
        case did.Dropped(goods=goods):
            return f"drops {some(goods)}"
        case did.Granted(goods=goods, is_taken=is_taken):
            return f"{'loses' if is_taken else 'gets'} {some(goods)}"
        case did.Equipped(item=item, is_on=is_on):
            return f"{'equips' if is_on else 'puts away'} {item}"
        case did.Traded():
            return f"{'offers' if event.is_an_offer else 'gives'} {terms(event)}"


def some(goods: did.Goods) -> str:
    if goods.item is None:
        return count(goods.count, "coin")
    return goods.item if goods.count == 1 else f"{goods.item} ×{goods.count}"


def _gains(event: did.LevelReached) -> str:
    gains = [f"+{points} {label(stat)}" for stat, points in Counter(event.raises).items()]
    if event.career:
        gains.append(f"the class {event.career}")
    return listing(gains) or "nothing new"
