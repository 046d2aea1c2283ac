"""The workshop's pages, and what their forms do."""

import json
import re
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from warptable.engine.errors import MalformedAnswerError
from warptable.engine.ids import slug
from warptable.engine.lenient import read_as
from warptable.games.rpg.file_kinds import CHARACTER, PACK
from warptable.games.rpg.rules.characters import changes
from warptable.games.rpg.rules.characters.character import Character
from warptable.games.rpg.rules.characters.files import character_text, read_character, tidied
from warptable.games.rpg.rules.characters.inventory import with_kit
from warptable.games.rpg.rules.characters.sheet import sheet_of
from warptable.games.rpg.rules.characters.surprise import roll_stats, surprise
from warptable.games.rpg.rules.content.library import id_of
from warptable.games.rpg.rules.content.loading import read_pack
from warptable.games.rpg.rules.content.packs import pack_text, schema
from warptable.games.rpg.screens.presenter import RpgPresenter
from warptable.games.rpg.screens.search import search
from warptable.games.rpg.screens.sheets import sheet_view
from warptable.games.rpg.screens.warnings import replacing_a_pack
from warptable.games.rpg.screens.workshop.browser_files import BrowserFiles
from warptable.games.rpg.screens.workshop.builder import CharacterDraft, read_draft, step_of
from warptable.kit.files import naming
from warptable.kit.forms import Form
from warptable.kit.pages import Download, Go, NoSuchPageError, Page, Reply, Visit
from warptable.kit.wrong_files import read_file

HOME, NEW = "/w/rpg", "new"


def visit(asked: Visit) -> Reply:
    workshop = _Workshop(asked)
    reply = workshop.show() if asked.form is None else workshop.do(asked.form)
    if reply is None:
        raise NoSuchPageError("There is no such page.")
    return reply


class _Workshop:
    def __init__(self, asked: Visit) -> None:
        self._visit, self._saved = asked, BrowserFiles(asked)
        code = asked.query.get("for", "")
        self._table = code if re.fullmatch(r"[A-Z0-9]{1,12}", code) else ""
        self._is_gm = bool(self._table) and "gm" in asked.query
        self._onward = (f"?for={self._table}" + "&gm=1" * self._is_gm) * bool(self._table)
        """Whoever came from a table is led back to it."""

    def show(self) -> Reply | None:
        saved = self._saved
        match self._visit.path:
            case ():
                views = {
                    k: sheet_view(sheet_of(saved.library, c)) for k, c in saved.characters.items()
                }
                return self._page("shelf", views=views, packs=saved.packs)
            case ("search",):
                words = self._visit.query.get("q", "")
                return self._page("search", words=words, found=search(saved.library, words))
            case ("schema.json",):
                return Download("pack.schema.json", json.dumps(schema(), indent=2).encode())
            case ("packs", key) if key in saved.packs:
                return Download(f"pack-{key}.toml", pack_text(saved.packs[key]))
            case (key, "build"):
                draft = (
                    CharacterDraft(saved.library, before, [])
                    if (before := self._before(key))
                    else CharacterDraft.of(saved.library, {"points": {}})
                )
                return self._page("builder", key=key, draft=draft, step=1)
            case (key, "export"):
                character = tidied(saved.library, saved.character(key))
                return Download(
                    f"character-{slug(character.name) or key}.toml", character_text(character)
                )
            case (key,):
                return self._sheet("character", key, saved.character(key))
        return None

    def do(self, form: Form) -> Reply | None:
        saved, path = self._saved, self._visit.path
        match path:
            case ("import",):
                with naming((upload := form.upload("character")).name):
                    return self._go(
                        saved.keep(
                            read_character(saved.library, read_file(upload.saved, CHARACTER))
                        )
                    )
            case ("packs",):
                with naming((upload := form.upload("pack")).name):
                    pack = read_pack(saved.own_library, read_file(upload.saved, PACK))
                form.ask_first(replacing_a_pack(saved.packs.get(id_of(pack)), pack))
                saved.keep_pack(pack)
                return self._go()
            case ("packs", key, "delete") | (key, "delete"):
                self._visit.files.remove("pack" if len(path) == 3 else "character", key)
                return self._go()
            case (key, "draft"):
                draft, step = self._draft(form, key), step_of(form)
                part = self._page("builder-form", key=key, draft=draft, step=step)
                return part._replace(whole="rpg/workshop/builder.html")
            case (key, "build"):
                return self._go(saved.keep(self._built(form, key), "" if key == NEW else key))
            case (key, "copy"):
                original = saved.character(key)
                return self._go(saved.keep(replace(original, name=f"{original.name[:33]} (copy)")))
            case (key, "change"):
                return self._change(key, form)
        return None

    def _draft(self, form: Form, key: str) -> CharacterDraft:
        library = self._saved.library
        data = read_draft(library, form, self._before(key))
        if "surprise" in form:
            data = to_builtins(
                surprise(library, self._visit.random, form.get("name", "").strip()[:40])
            )
        elif "roll" in form and "rolls" in data:
            data["rolls"] = roll_stats(self._visit.random)
        return CharacterDraft.of(library, data)

    def _built(self, form: Form, key: str) -> Character:
        library, before = self._saved.library, self._before(key)
        character = read_character(library, read_draft(library, form, before))
        return character if before else tidied(library, with_kit(library, character))

    def _change(self, key: str, form: Form) -> Reply:
        library, character = self._saved.library, self._saved.character(key)
        if form["do"] not in changes.CHANGES:
            raise MalformedAnswerError("That is not something that can be done to a character.")
        fields = form.data(without=["do", "seq", "who"], even_blank=["notes"])
        character = changes.change(library, character, read_as(changes.CHANGES[form["do"]], fields))
        self._saved.keep(character, key)
        return self._sheet("character-body", key, character)

    def _before(self, key: str) -> Character | None:
        return None if key == NEW else self._saved.character(key)

    def _sheet(self, template: str, key: str, character: Character) -> Page:
        view = sheet_view(sheet_of(self._saved.library, character))
        return self._page(
            template, key=key, view=view, post_to=f"{HOME}/{key}/change{self._onward}"
        )

    def _page(self, template: str, **context: Any) -> Page:
        context |= {
            "home": HOME,
            "onward": self._onward,
            "bound_for": self._table,
            "is_gm": self._is_gm,
        }
        context |= {
            "library": self._saved.library,
            "presenter": RpgPresenter,
            "as_data": to_builtins,
        }
        return Page(f"rpg/workshop/{template}.html", context)

    def _go(self, key: str = "") -> Go:
        return Go(f"{HOME}/{key}".rstrip("/") + self._onward)
