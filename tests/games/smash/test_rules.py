import pytest

import warptable
from warptable import AnswerError, SetupError
from warptable.kit.registry import set_up

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
ANN, BOB, CY, DI = FOUR = NAMES[:4]


def game(players=4, **options):
    return warptable.start("smash", NAMES[:players], **{"stages": "in-order", **options})


def play(match, *answers):
    for answer in answers:
        match.answer(answer)
    return match


def each(match, field):
    return [player[field] for player in match.summary()["players"]]


def track(**options):
    """Every space, found by walking Ann along it."""
    match = game(2, mercy="off", **options)
    spaces = [each(match, "fighter")[0]]
    while spaces[-1] != "Random":
        spaces.append(each(play(match, [ANN, BOB]), "fighter")[0])
    return spaces


def pick_all(match):
    asked = []
    while match.prompt.topic.endswith("-pick"):
        asked.append((match.prompt.topic, match.prompt.player, match.prompt.options[0]))
        match.answer(match.prompt.options[0])
    return asked


@pytest.mark.parametrize("edition", ["64", "melee", "brawl", "3ds"])
def test_rule_1_no_more_play_than_the_edition_allows(edition):
    with pytest.raises(SetupError, match="4 players at most, not 5"):
        game(5, edition=edition)


@pytest.mark.parametrize(
    ("players", "options", "settled"),
    [
        (4, {}, (3, True)),
        (5, {"edition": "ultimate"}, (2, False)),
        (8, {"stocks": 1, "customs": False}, (1, False)),
    ],
)
def test_rule_2_stocks_and_customs_follow_the_room_and_the_edition(players, options, settled):
    settings = set_up("smash", NAMES[:players], options).settings
    assert (settings.stocks, settings.customs) == settled


def test_rule_3_vertical_goes_column_by_column_and_keeps_a_rows_indent():
    first = ["Dr. Mario", "Falco", "Mario", "Fox", "Pichu", "Luigi"]
    assert track(edition="melee", direction="vertical")[:6] == first


@pytest.mark.parametrize(
    ("edition", "first", "spaces"),
    [
        ("64", "Luigi", 13),
        ("melee", "Dr. Mario", 26),
        ("brawl", "Mario", 36),
        ("3ds", "Mario", 59),
        ("wiiu", "Mario", 59),
        ("ultimate", "Mario", 87),
    ],
)
def test_rules_4_and_6_the_track_runs_from_the_top_left_to_random(edition, first, spaces):
    for direction in ("horizontal", "vertical"):
        found = track(edition=edition, direction=direction)
        assert (found[0], len(found), len(set(found))) == (first, spaces, spaces)


def test_rule_5_the_mii_tile_is_three_spaces():
    assert track()[-4:] == ["Mii Brawler", "Mii Swordfighter", "Mii Gunner", "Random"]


def test_rule_6_smash_64_draws_for_those_on_random_after_the_stage_in_seat_order():
    match = game(3, edition="64", length=1, skip=["Ness"], stages="random")
    play(match, "Sector Z", [CY, ANN, BOB], "Dream Land")
    assert (match.prompt.kind, match.prompt.topic, match.prompt.player) == (
        "chance",
        "fighter",
        ANN,
    )
    assert (len(match.prompt.options), "Ness" in match.prompt.options) == (11, False)
    assert play(match, "Fox").prompt.player == CY
    assert each(play(match, "Fox"), "fighter") == ["Random", "Luigi", "Random"]
    assert play(match, [BOB, ANN, CY], "Sector Z").prompt.topic == "fighter"


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ([ANN, BOB, CY], "leaves out Di"),
        ([ANN, BOB, [CY, BOB], DI], "Bob more than once"),
        ([ANN, BOB, CY, "Dii"], 'Did you mean "Di"'),
        ([ANN, BOB, CY, 4], "has names"),
        ([ANN, BOB, CY, DI, []], "has names"),
        ([ANN, [BOB, [CY, DI]]], "has names"),
        (ANN, "a list of the players"),
    ],
)
def test_rule_7_a_result_ranks_everyone_once(result, cause):
    with pytest.raises(AnswerError, match=cause):
        game().answer(result)


@pytest.mark.parametrize("moves", ["10", "210", "3210", "43210", "432210", "4332110", "43322110"])
def test_rule_8_each_place_has_its_move(moves):
    match = play(game(len(moves)), NAMES[: len(moves)])
    assert each(match, "space") == [int(move) for move in moves]


def test_rule_8_round_one_on_wii_u():
    assert each(play(game(), FOUR), "fighter") == ["Bowser", "Peach", "Luigi", "Mario"]


@pytest.mark.parametrize(
    ("mercy", "spaces"), [("pairs", [0, 1, 1, 2]), ("streak", [0, 1, 2, 3]), ("off", [0, 0, 0, 0])]
)
def test_rule_9_last_twice_in_a_row_earns_a_mercy_move(mercy, spaces):
    match = game(mercy=mercy)
    assert [each(play(match, FOUR), "space")[3] for _ in spaces] == spaces


def test_rule_9_the_last_places_must_be_in_a_row():
    assert each(play(game(), FOUR, [ANN, BOB, DI, CY], FOUR), "space")[3] == 1


def test_rule_10_a_tie_for_first_is_refused():
    with pytest.raises(AnswerError, match="Sudden Death"):
        game().answer([[ANN, BOB], CY, DI])


def test_rule_10_those_tied_take_the_better_place_and_the_next_is_skipped():
    assert each(play(game(), [ANN, [BOB, CY], DI]), "space") == [3, 2, 2, 0]


def test_rule_10_nobody_in_a_tie_is_last():
    assert each(play(game(), FOUR, [ANN, BOB, [CY, DI]], FOUR), "space")[3] == 1


def test_rule_11_reaching_random_is_not_enough_and_nobody_moves_after_winning_on_it():
    match = play(game(length=3), FOUR)
    assert not match.summary()["finished"]
    assert (play(match, FOUR).summary()["winners"], each(match, "space")) == ([ANN], [3, 2, 1, 0])


@pytest.mark.parametrize(
    ("overshoot", "space"), [("stop", 4), ("stay", 3), ("wrap", 1), ("bounce", 2)]
)
def test_rule_12_overshooting_random(overshoot, space):
    assert each(play(game(length=4, overshoot=overshoot), FOUR, FOUR), "space")[0] == space


def test_rule_12_a_bounce_goes_no_further_back_than_the_first_space():
    assert each(play(game(length=1, overshoot="bounce"), FOUR), "space") == [0, 0, 1, 0]


@pytest.mark.parametrize("overshoot", ["stop", "stay", "wrap", "bounce"])
def test_rule_13_a_player_on_random_who_does_not_win_stays(overshoot):
    match = play(game(2, length=3, overshoot=overshoot, moves=[3, 1]), [ANN, BOB])
    assert each(play(match, [BOB, ANN]), "space")[0] == 3


@pytest.mark.parametrize(("items", "on"), [("all-on", 71), ("all-off", 0), ("smash-balls", 1)])
def test_rule_14_the_plain_item_modes_need_no_picks(items, on):
    match = game(items=items)
    assert (match.prompt.topic, len(match.summary()["items"])) == ("result", on)


def test_rule_15_a_whitelist_is_smash_balls_and_three_picks_each():
    match = game(items="whitelist")
    picked = [name for _, _, name in pick_all(match)]
    assert (len(picked), match.summary()["items"]) == (12, ["Smash Ball", *picked])


def test_rule_16_a_blacklist_is_everything_less_three_picks_each_never_the_smash_ball():
    match = game(items="blacklist")
    with pytest.raises(AnswerError, match="always on"):
        match.answer("smash ball")
    picked = {name for _, _, name in pick_all(match)}
    assert len(picked) == 12
    assert set(match.summary()["items"]) == set(game().summary()["items"]) - picked


def test_rule_17_eight_players_pick_two_each_of_items_and_stages():
    assert len(pick_all(game(8, items="whitelist", stage_list="blacklist"))) == 8 * 2 * 2


def test_rule_18_picks_go_round_in_seat_order_items_first():
    asked = pick_all(game(3, items="whitelist", stage_list="whitelist", picks=2))
    laps = [ANN, BOB, CY] * 2
    assert [pick[:2] for pick in asked] == [
        (t, n) for t in ("item-pick", "stage-pick") for n in laps
    ]


def test_rule_18_nothing_is_picked_twice():
    with pytest.raises(AnswerError, match="Poké Ball has been picked already"):
        play(game(items="whitelist"), "poke ball", "POKÉBALL")


@pytest.mark.parametrize(("mode", "picks", "left"), [("whitelist", 9, 9), ("blacklist", 8, 1)])
def test_rule_18_picking_stops_early_when_the_stages_run_out(mode, picks, left):
    match = game(edition="64", stage_list=mode)
    assert (len(pick_all(match)), len(match.summary()["stages"])) == (picks, left)


@pytest.mark.parametrize("stages", ["random", "random-omega"])
def test_rule_19_a_random_stage_is_drawn_before_each_match(stages):
    match = game(stages=stages)
    assert (match.prompt.kind, match.prompt.player, len(match.prompt.options)) == (
        "chance",
        None,
        55,
    )
    assert play(match, "onett").summary()["stage"] == "Onett"
    assert (play(match, FOUR).summary()["stage"], match.prompt.topic) == (None, "stage")


def test_rules_19_and_21_losers_pick_begins_at_random_and_then_the_last_chooses():
    match = game(stages="losers-pick")
    assert match.prompt.kind == "chance"
    assert (play(match, "Onett", FOUR).prompt.kind, match.prompt.player) == ("choice", DI)
    assert play(match, "Onett", [ANN, CY, [DI, BOB]]).prompt.player == BOB


@pytest.mark.parametrize("stages", ["random", "random-omega", "losers-pick"])
def test_rule_20_every_way_of_choosing_keeps_to_the_list(stages):
    match = play(game(2, stages=stages, stage_list="whitelist", picks=1), "Onett", "Temple")
    assert match.prompt.options == ("Temple", "Onett")
    with pytest.raises(AnswerError, match="not on this game's list"):
        match.answer("Midgar")


def test_rule_21_in_order_runs_through_the_allowed_stages_and_starts_again():
    match = play(game(2, stage_list="whitelist", picks=1), "Onett", "Temple")
    stages = [match.summary()["stage"]]
    stages += [play(match, [ANN, BOB]).summary()["stage"] for _ in range(2)]
    assert stages == ["Temple", "Onett", "Temple"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"edition": "brawl", "stages": "random-omega"}, "Brawl has no Omega stages"),
        ({"edition": "melee", "items": "smash-balls"}, "Melee has no Smash Balls"),
        ({"edition": "ultimate", "customs": True}, "Ultimate has no customs"),
        ({"rows": [["Mario"]], "skip": ["Mario"]}, "no fighter"),
        ({"edition": "64", "skip_stages": game(edition="64").summary()["stages"]}, "no stage"),
        ({"skip": ["random"]}, "Random is the finish"),
        ({"moves": [0, 0, 0, 0]}, "Random cannot be reached"),
        ({"moves": [2, 2, 0, 0], "length": 3, "overshoot": "stay", "mercy": "off"}, "reached"),
        ({"moves": [2, 0, 0, 0], "length": 3, "overshoot": "wrap", "mercy": "off"}, "reached"),
        ({"moves": [2, 1, 0]}, "3 places, but there are 4"),
        ({"moves": [2, 1, 0, -1]}, "from 0 to 99"),
        ({"skip": ["Pikachoo"]}, 'Did you mean "Pikachu"'),
        ({"skip": "Mario"}, "a list of names"),
        ({"rows": [["Mario", "mario"]]}, '"Mario" twice'),
    ],
)
def test_rule_22_an_impossible_set_up_is_refused_by_name(options, cause):
    with pytest.raises(SetupError, match=cause):
        game(**options)


def test_rule_22_the_lists_work_without_a_smash_ball():
    match = game(2, edition="melee", items="whitelist", picks=1)
    assert play(match, "Fan", "Food").summary()["items"] == ["Food", "Fan"]


def test_rule_23_a_struck_stage_leaves_the_list_and_another_is_chosen():
    match = play(game(stages="losers-pick"), "Onett", FOUR, "Temple", {"strike": "temple"})
    assert (match.prompt.player, "Temple" in match.prompt.options) == (DI, False)
    assert play(game(), {"strike": "Battlefield"}).summary()["stage"] == "Final Destination"


def test_rule_23_only_this_matchs_stage_is_struck_and_never_the_last():
    with pytest.raises(AnswerError, match="Only this match's stage"):
        game().answer({"strike": "Onett"})
    match = play(game(2, stage_list="whitelist", picks=1), "Onett", "Temple", {"strike": "Temple"})
    with pytest.raises(AnswerError, match="only stage left"):
        match.answer({"strike": "Onett"})


def test_without_dlc_its_fighters_are_stepped_over_and_its_stages_left_out():
    assert track(dlc=False)[-6:-3] == ["Mega Man", "Sonic", "Mii Brawler"]
    assert len(game(dlc=False).summary()["stages"]) == 55 - 9


def test_length_counts_what_is_left_after_skipping():
    assert track(length=2, skip=["Mario, peach"]) == ["Luigi", "Bowser", "Random"]


def test_names_match_without_case_accents_spacing_or_punctuation():
    typed = ["pokemon trainer", "ROB", "mr game and watch", "Banjo Kazooie", "pyramythra", "mii"]
    assert len(track(edition="ultimate", skip=typed)) == 87 - 8
    assert len(game(edition="brawl", skip_stages=["WarioWare, Inc."]).summary()["stages"]) == 40


def test_players_whose_names_differ_only_by_punctuation_stay_apart():
    match = warptable.start("smash", ["Ann!", "Ann?", "🎉"], stages="in-order")
    with pytest.raises(AnswerError, match="could be"):
        match.answer(["ann", "Ann?", "🎉"])
    assert each(play(match, ["🎉", "ann?", "Ann!"]), "space") == [0, 1, 2]


def test_the_players_own_rows_may_have_gaps_mods_and_random_anywhere():
    rows = [["-", "Random", "Waluigi"], ["mario", "mii"]]
    miis = ["Mii Brawler", "Mii Swordfighter", "Mii Gunner"]
    assert track(rows=rows, direction="vertical") == ["Mario", *miis, "Waluigi", "Random"]
