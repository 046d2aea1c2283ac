"""A toy game with pictures: anyone may hang one, and only the host sees a secret one whole."""

from warptable.engine.capabilities.commands import Commands
from warptable.engine.errors import IllegalAnswerError
from warptable.gamekit import Game, Plugin, Presenter, Secrets, Struct
from warptable.kit.pictures import Cutout, Uploaded, prepare

LEFT_HALF = (0, 0, 0.5, 1)


class Wall(Struct, frozen=True):
    hung: tuple[str, ...] = ()


class Album(Game, Commands, Secrets):
    id, player_counts, state_type = "album", range(1, 3), Wall

    def opening(self):
        return Wall()

    def prompt(self, wall):
        return self.ask("choice", "look", 0, (1, 2))

    def step(self, wall, answer):
        return wall, []

    def read_command(self, wall, command):
        if command["do"] not in ("hang", "clear"):
            raise IllegalAnswerError("A picture can only be hung.")
        return command

    def carry_out(self, wall, command):
        return Wall((*wall.hung, command["picture"]) if command["do"] == "hang" else ()), []

    def question(self, wall):
        return None

    def winners(self, wall):
        return ()

    def player_summary(self, wall, seat):
        return {}

    def table_summary(self, wall):
        return {}

    def state_for(self, wall, viewer):
        return Wall(tuple(each for each in wall.hung if viewer.is_host or "secret" not in each))

    def event_for(self, event, viewer):
        return event


class AlbumPresenter(Presenter):
    def picture(self, wall, name):
        if name not in wall.hung:
            return None
        is_fogged = name.startswith("map") and not self.viewer.is_host
        return Cutout(name, shown=(LEFT_HALF,) if is_fogged else None)

    def preview(self, wall, query):
        if query["of"] != "wall":
            raise IllegalAnswerError("There is only the wall.")
        return {"hung": wall.hung}


def read_upload(form):
    picture = prepare(form.upload("picture").saved, form["kind"], 64)
    return Uploaded({"do": form["do"], "picture": picture.id}, (picture,))


plugin = Plugin(Album, presenter=AlbumPresenter, read_upload=read_upload)
