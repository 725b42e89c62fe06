"""Work that keeps a reader busy for longer than a refresh says so first."""

from inkscore.ui.state import Action, Request, State, Travel
from inkscore.wording import Words, nphrase, phrase

_MANY_GAMES = 40
_MANY_RIVALRIES = 60
_MANY_EVENINGS = 10
MANY_RECORDS = 40  # in one undo step
_RECORDS_FOR_PROGRESS = 500  # With fewer, its refreshes would take longer than the work.


def reading_games(state: State, count: int, work: Action) -> State:
    notice = nphrase("Adding up {count} game…", "Adding up {count} games…", count)
    return work(state) if count < _MANY_GAMES else _announced(state, notice, work)


def is_list_long(state: State) -> bool:
    return state.records.shelf_length() >= _MANY_RIVALRIES


def reading_outcomes(state: State, work: Action) -> State:
    """Announces work that looks at who won in every rivalry."""
    is_long = is_list_long(state)
    return _announced(state, phrase("Adding up everyone’s games…"), work) if is_long else work(state)


def reading_evenings(state: State, count: int, work: Action) -> State:
    notice = nphrase("Adding up {count} evening…", "Adding up {count} evenings…", count)
    return work(state) if count < _MANY_EVENINGS else _announced(state, notice, work)


def travelling(state: State, travel: Travel, change: Words, records: int, percent: int) -> State:
    """Announces the undo or the redo of a large step, such as an import, and then how far it has got."""
    if records < (_RECORDS_FOR_PROGRESS if percent else MANY_RECORDS):
        return state
    if travel.forward:
        # Translators: a change is named as in "the import".
        notice = phrase("Redoing {change}…", change=change)
    else:
        # Translators: a change is named as in "the import".
        notice = phrase("Undoing {change}…", change=change)
    if percent:
        # Translators: the work is a notice such as "Undoing the import…".
        notice = phrase("{work} {percent}%", work=notice, percent=percent)
    return state.say(notice).then(Request.DRAW)


def _announced(state: State, notice: Words, work: Action) -> State:
    return state.say(notice).then(Request.DRAW, lambda state: work(state.say("")))
