"""Jinja, with the shell's templates, the kit's under `kit/`, and each game's under its id."""

import json
import re
from collections.abc import Hashable, MutableMapping
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

import segno
from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from markupsafe import Markup

from warptable.engine import wording
from warptable.engine.options import changed_options
from warptable.kit import default_words, drawing
from warptable.kit.cues import DURATIONS
from warptable.kit.plugin import Plugin
from warptable.kit.registry import all_plugins
from warptable.tables.pace import PACES
from warptable.web.overlay import PLACES
from warptable.web.urls import SUB_PATH, UrlAttributes, url

DRAWINGS_REMEMBERED = 2048


def render(template: str, **context: Any) -> Markup:
    return Markup(environment().get_template(template).render(context))


def render_cached(template: str, **context: Hashable) -> Markup:
    """For a part that stays the same over many answers."""
    return _render_cached(SUB_PATH.get(), template, **context)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chained mapping is copied on every render, and took a tenth of an answer."""
        return {**self.globals, **(d or {})}


@cache
def environment() -> Environment:
    games = {plugin.id: _templates_of(plugin) for plugin in all_plugins()}
    prefixed = PrefixLoader({"kit": PackageLoader("warptable.kit"), **games})
    jinja = _Environment(
        loader=ChoiceLoader([PackageLoader("warptable.web"), prefixed]),
        extensions=[UrlAttributes],
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        cache_size=-1,  # All of them, in a plain dict, which is quicker than the default.
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(
        json=json.dumps,
        url=url,
        tuple=tuple,
        field_label=_field_label,
        day=_day,
        date=_date,
        qr_code=_qr_code,
        fact_label=default_words.label,
        fact=default_words.value,
        initial=drawing.initial,
        listing=wording.listing,
        span=wording.span,
        ordinal=wording.ordinal,
        counted=wording.count,
        spaced_out=drawing.spaced_out,
        rounded_outline=drawing.rounded_outline,
    )
    jinja.globals.update(
        changed_options=changed_options,
        has_template=has_template,
        durations=DURATIONS,
        paces=PACES,
        overlay_places=PLACES,
        render_cached=render_cached,
        remembered=lru_cache(maxsize=DRAWINGS_REMEMBERED),
        pairs=lambda names: [(name, name) for name in names],
    )
    return jinja


@cache
def has_template(name: str) -> bool:
    return name in environment().list_templates()


def _templates_of(plugin: Plugin) -> BaseLoader:
    """A game's own templates, and the kit's defaults for those that it lacks."""
    defaults = PackageLoader("warptable.kit", "default_templates")
    own = plugin.file("screens", "templates")
    return ChoiceLoader([FileSystemLoader(own), defaults]) if own else defaults


@lru_cache(maxsize=8192)
def _render_cached(_sub_path: str, template: str, **context: Hashable) -> Markup:
    """Its links depend on the sub-path."""
    return render(template, **context)


def _field_label(name: str) -> str:
    """A form field's name in words: "player-0" is "Player 1"."""
    counted_from_one = re.sub(r"(?<=-)\d$", lambda digit: str(int(digit[0]) + 1), name)
    return re.sub(r"[-_.]", " ", counted_from_one).capitalize()


def _day(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp)
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def _date(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp)
    return f"{moment:%a} {moment.day} {moment:%b %Y}"


@lru_cache(maxsize=256)
def _qr_code(link: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", title=link))
