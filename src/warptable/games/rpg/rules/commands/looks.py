"""How figures and scenes look. No rule depends on it."""

from msgspec.structs import replace

from warptable.engine.lenient import Id
from warptable.games.rpg.rules.commands.base import Command, Session, Who
from warptable.games.rpg.rules.content.looks import Colour, PictureId, picture_id


class SetLook(Command, frozen=True, kw_only=True):
    """Changes how a figure looks. What is not given stays as it is."""

    do = "look"
    is_the_gms = False
    who: Who
    colour: Colour | None = None
    """The colour of its token."""
    drawing: Id | None = None
    """One of the built-in drawings."""
    portrait: PictureId = ""
    """The id of an uploaded portrait."""
    token: PictureId = ""
    """The id of an uploaded token."""
    reset: bool = False
    """The usual drawing comes back first."""
    whole_kind: bool = False
    """For the GM: change everyone of the same name and side, whatever their number."""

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
    """Gives the scene a picture, in place of its scenery."""

    do = "scene-picture"
    picture: PictureId = ""
    """The id of an uploaded picture. With none, the scenery comes back."""

    def carry_out(self, session: Session) -> None:
        picture = picture_id("scene", self.picture)
        session.update(scene=replace(session.campaign.scene, picture=picture))
        session.stage = replace(session.stage, is_map_aside=bool(picture and session.stage.grid))
