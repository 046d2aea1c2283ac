"""Every selector and label that the check_ files use. When a page changes, change it here."""

import json

# The home page
NEW_RACE = "a[href$='/new/world']"
START_THE_ADVENTURE = "Be the game master"
QUIT, QUIT_FOR_SURE = "Quit", "Quit Warptable"

# Set-up
LIVES = "[name=lives]"
REAL_DICE = "[name=dice][value=real]"
INVITE_PHONES = "Invite phones"

# The lobby
JOIN_CODE = ".code"
QR_ADDRESS = ".qr title"
PEOPLE = ".people"
NAME_TO_ADD, ADD = ".lobby input[name=name]", "Add"
OWN_NAME, TAKE_A_SEAT = "input[name=name]", "Take a seat"
SEATED = ".seated"
START_THE_GAME = "Start the game"

# A game
SCREEN = "#screen"
HEADLINE = ".status h1"
PROMPT = ".controls form"
MAIN_BUTTON = ".controls .go"
SHOW_THE_BOARD = "Board"
BOARD = ".sheet"
BOARD_LAYERS = [".sheet > svg", ".sheet > [data-region=pieces]"]
PAWN = ".sheet .pawn"
PODIUM = ".finale .podium"
OVERLAY_CAPTION = ".caption .status"


def answer_button(answer):
    return f".controls [name=answer][value='{json.dumps(answer)}']"
