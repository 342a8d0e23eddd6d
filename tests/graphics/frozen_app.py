"""A program that uses all that a frozen build might lose. It prints the same frozen or not."""

import json

import threetwofive as ttf
from threetwofive import bots, notation, records, svg, wire
from threetwofive.words import LANGUAGES, Narrator

state = ttf.apply(ttf.advance(ttf.new_game(), seed=7), ttf.NameTrump(ttf.Seat.B, ttf.Suit.SPADES))
view = ttf.view_for(records.loads(records.dumps(state)), ttf.Seat.B)
report = {
    "prompts": [Narrator(language=language).prompt(view) for language in LANGUAGES],
    "commands": [Narrator().command(text) for text in ("AH", "hint")],
    "move": str(notation.parse_move("पान का इक्का", view)),
    "bot": str(bots.HeuristicBot()(view)),
    "picture": svg.table(view, narrator=Narrator(language="ur")),
    "schema": wire.schema(),
}
print(json.dumps(report))
