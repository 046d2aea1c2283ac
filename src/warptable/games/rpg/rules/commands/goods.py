"""Using, giving and trading things."""

from typing import Annotated, Literal

from msgspec import Meta

from warptable.engine.errors import IllegalAnswerError
from warptable.engine.lenient import Id
from warptable.games.rpg.rules.characters.changes import must_be_no_worse, with_goods
from warptable.games.rpg.rules.commands.base import Command, Session, Who
from warptable.games.rpg.rules.content.effects import Count
from warptable.games.rpg.rules.play import actions
from warptable.games.rpg.rules.play.events.sheets import Goods, Traded, TradeDeclined
from warptable.games.rpg.rules.state import Trade

Many = Annotated[int, Meta(ge=1, le=99_999)]


class Use(Command, frozen=True, kw_only=True):
    """Uses an item or an ability outside a fight. In a fight, that is an answer to your turn."""

    do = "use"
    is_the_gms = False
    who: Who
    kind: Literal["ability", "item"] = "item"
    """Which of the two it is."""
    id: Id
    """The item or ability."""
    target: Who | None = None
    """Who it is used on. Its user, unless given."""
    amount: Count = 0
    """How much, for one that lets its user choose."""

    def carry_out(self, session: Session) -> None:
        user = session.find(session.own(self.who).name)
        if session.stage.battle:
            raise IllegalAnswerError(f"In a fight, {user.name} can do that only on their turn.")
        action = actions.find_action(session, user, self.kind, self.id)
        helped = actions.aim(session, user, action, self.target or user.name, self.amount)
        actions.help_with(session, user, action, helped, self.amount)


class Give(Command, frozen=True, kw_only=True):
    """Gives coins or items. Asking for any in return makes it a trade, which must be accepted."""

    do = "give"
    is_the_gms = False
    who: Who
    to: Who
    """The figure who gets them."""
    item: Id | None = None
    """The item to give. Coins, if none is named."""
    count: Many = 1
    """How many to give."""
    for_item: Id | None = None
    """The item wanted in return. Coins, if none is named."""
    for_count: Annotated[int, Meta(ge=0, le=99_999)] = 0
    """How many are wanted in return."""

    def carry_out(self, session: Session) -> None:
        giver, taker = session.standing(self.who), session.find(self.to)
        if giver.name == taker.name:
            raise IllegalAnswerError(f"{giver.name} has that already.")
        for_count = self.for_count or int(self.for_item is not None)
        trade = Trade(
            who=giver.name,
            to=taker.name,
            item=self.item,
            count=self.count,
            for_item=self.for_item,
            for_count=for_count,
        )
        if not for_count:
            return _hand_over(session, trade)
        with_goods(session.library, giver.character, self.item, -self.count)
        session.update(trades=(*(t for t in session.campaign.trades if t.who != giver.name), trade))
        return session.events.append(traded(session, trade, is_an_offer=True))


class AnswerTrade(Command, frozen=True, kw_only=True):
    """Accepts a trade or turns it down. Whoever offered it can only turn it down."""

    do = "answer-trade"
    is_the_gms = False
    who: Who
    """The figure who made the offer."""
    accept: bool
    """Whether the trade goes ahead."""

    def carry_out(self, session: Session) -> None:
        giver, trades = session.find(self.who), session.campaign.trades
        trade = next((each for each in trades if each.who == giver.name), None)
        if trade is None:
            raise IllegalAnswerError(f"{giver.name} has no offer open.")
        session.own(trade.to if self.accept or giver.seat != session.seat else trade.who)
        session.update(trades=tuple(each for each in trades if each != trade))
        if self.accept:
            _hand_over(session, trade)
        else:
            session.events.append(TradeDeclined(session.who(trade.who), session.who(trade.to)))


def traded(session: Session, trade: Trade, *, is_an_offer: bool) -> Traded:
    library = session.library
    return Traded(
        who=session.who(trade.who),
        to=session.who(trade.to),
        goods=Goods.of(library, trade.item, trade.count),
        in_return=Goods.of(library, trade.for_item, trade.for_count) if trade.for_count else None,
        is_an_offer=is_an_offer,
    )


def _hand_over(session: Session, trade: Trade) -> None:
    library = session.library
    for name, sign in ((trade.who, -1), (trade.to, 1)):
        before = after = session[name].character
        goods = [(trade.item, sign * trade.count), (trade.for_item, -sign * trade.for_count)]
        for item, number in sorted(goods, key=lambda each: each[1]):
            after = with_goods(library, after, item, number)
        if not session[name].is_veiled:  # The refusal would give away its Power.
            must_be_no_worse(library, before, after)
        session.change(name, character=after)
    session.events.append(traded(session, trade, is_an_offer=False))
