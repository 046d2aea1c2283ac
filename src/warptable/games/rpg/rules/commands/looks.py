"""How figures and scenes look. No rule depends on it."""

from msgspec.structs import replace

from warptable.engine.lenient import Id
from warptable.games.rpg.rules.commands.base import Command, Session, Who
from warptable.games.rpg.rules.content.looks import Colour, PictureId, picture_id


class SetLook(Command, frozen=True, kw_only=True):
    """What is not given stays. With `reset`, the usual drawing comes back first."""

    do = "look"
    is_the_gms = False
    who: Who
    colour: Colour | None = None
    drawing: Id | None = None
    portrait: PictureId = ""
    token: PictureId = ""
    reset: bool = False
    whole_kind: bool = False
    """For the GM: everyone of the same name and side, whatever their number."""

    def carry_out(self, session: Session) -> None:
        figure = session.own(self.who)
        look = (
            replace(figure.look, drawing="", portrait="", token="") if self.reset else figure.look
        )
        look = replace(
            look,
            colour=self.colour or look.colour,
            drawing=self.drawing or look.drawing,
            portrait=picture_id("portrait", self.portrait) or look.portrait,
            token=picture_id("token", self.token) or look.token,
        )
        is_for_all = self.whole_kind and session.seat is None
        for each in session.stage.figures:
            is_alike = (each.character.name, each.side) == (figure.character.name, figure.side)
            if each.name == figure.name or (is_for_all and is_alike):
                session.change(each.name, look=look)


class SetScenePicture(Command, frozen=True, kw_only=True):
    """With no picture, the scenery comes back."""

    do = "scene-picture"
    picture: PictureId = ""

    def carry_out(self, session: Session) -> None:
        picture = picture_id("scene", self.picture)
        session.update(scene=replace(session.campaign.scene, picture=picture))
        session.stage = replace(session.stage, is_map_aside=bool(picture and session.stage.grid))
