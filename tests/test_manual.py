"""The manual as it is read in the repository. tests/web/test_help.py reads it in the product."""

import re
from functools import cache
from urllib.parse import urlsplit

import pytest
from msgspec.structs import fields

from tools.reference.pages import DOCS, PAGES
from warptable.games.rpg.rules.characters.changes import CHANGES
from warptable.games.rpg.rules.commands.dispatch import COMMANDS
from warptable.kit import markdown

ROOT = DOCS.parent
README = ROOT / "README.md"
EVERY_PAGE = [README, *DOCS.glob("*.md"), *ROOT.glob("src/warptable/games/*/rulebook.md")]

# Each command of Mario World that the first release promised, and then its fields.
RELEASED = """
    bring character player; offer-check who stat about; prepare who fp toggle description;
    vote who aye; step-up who; cancel who; use who kind id target amount; end-effect who status;
    give who to item count for_item for_count; answer-trade who accept; buy who item count;
    drop who item count; equip who item on; level-up who raises class; buy-perk who perk;
    learn who ability; choose who choices notes; note text shared; delete-note text shared;
    check who stat difficulty about hide_difficulty secret; contest who stat against against_stat;
    timed-hit who bonus; scene title description climate shop; new-day; add-pack pack;
    summon creature character name stats hp count side hidden boss; remove who;
    direct who hidden veiled bot side player; gain who item count; award-xp who xp;
    take-back who bought; set who number to; add-effect who status name add to until of;
    fight; end-fight; pass-turn to; map width height; place x y who obstacle; backstage open;
    save-encounter name advice; stage-encounter name; delete-encounter name
"""


@cache
def tokens_of(page):
    return markdown.parse(page.read_text("utf-8"))


def links_in(page):
    """Each link and picture inside the repository, as a file and an anchor."""
    for kind, attribute in (("link_open", "href"), ("image", "src")):
        for token in markdown.inline_tokens(tokens_of(page), kind):
            if not (link := urlsplit(token.attrs[attribute])).scheme:
                yield (page.parent / link.path).resolve() if link.path else page, link.fragment


def leads_somewhere(file, anchor):
    return file.exists() and (not anchor or anchor in {t.attrGet("id") for t in tokens_of(file)})


def test_every_link_picture_and_anchor_is_there():
    links = [(page.name, *link) for page in EVERY_PAGE for link in links_in(page)]
    assert len(links) > 100
    assert [link for link in links if not leads_somewhere(*link[1:])] == []


def test_the_readme_lists_every_page():
    assert set(DOCS.glob("*.md")) - {file for file, _ in links_in(README)} == set()


def test_every_picture_is_shown_and_small():
    pictures = set(DOCS.glob("pictures/*"))
    assert pictures - {file for page in EVERY_PAGE for file, _ in links_in(page)} == set()
    assert max(each.stat().st_size for each in pictures) < 100_000


@pytest.mark.parametrize("name", PAGES)
def test_the_reference_is_up_to_date(name):
    assert (DOCS / name).read_text("utf-8") == PAGES[name](), "Run `make reference`."


def promised_commands():
    rows = re.findall(
        r"^\| \[`(.+)`\]\(rpg-commands.*?\| (.*)", (DOCS / "api.md").read_text("utf-8"), re.M
    )
    return {do: set(re.findall(r"`(\w+)`", listed)) for do, listed in rows}


def test_the_api_promises_every_command_and_field_that_the_first_release_did():
    promised = promised_commands()
    for do, *released in (each.split() for each in RELEASED.split(";")):
        assert promised[do] >= set(released), do


def test_every_promised_command_takes_its_promised_fields():
    for do, promised in promised_commands().items():
        taken = {field.encode_name for field in fields(COMMANDS[do])}
        assert promised <= (taken | {"who"} if do in CHANGES else taken), do
