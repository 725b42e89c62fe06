"""Asks which round to delete."""

from inkscore.games.commands.deleting_round import delete_round, written_rounds
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.figures import WHOLE, Points
from inkscore.games.sheet.model import Game
from inkscore.screens.sheet.editor import corrected, editor
from inkscore.ui.number_entry import NumberEntry
from inkscore.ui.state import State
from inkscore.wording import phrase


def ask_which_round(state: State, game: Game) -> State:
    """Proposes the round whose cell was last armed, or else the latest."""
    rounds, spot = written_rounds(game), editor(state).last_armed
    if not rounds:
        raise Refused(phrase("There is no round to delete yet."))
    proposed = rounds.index(spot.row) + 1 if spot and spot.row in rounds else len(rounds)

    def delete(state: State, figure: Points) -> State:
        number, fraction = divmod(figure, WHOLE)
        if fraction:
            raise Refused(phrase("Type a whole number."))
        now = editor(state).game(state)
        if now.id != game.id:
            raise Refused(phrase("That game has ended meanwhile."))
        change = delete_round(state.records, now, number, state.now)
        state = state.swap(editor(state).without_row(written_rounds(now)[number - 1]))
        return corrected(state.say(phrase("Deleted round {number}", number=number)), now, change)

    text = phrase("Later rounds move up. Undo brings it back.")
    return state.push(NumberEntry(phrase("Delete which round?"), text, delete, Entry.of(proposed * WHOLE)))
