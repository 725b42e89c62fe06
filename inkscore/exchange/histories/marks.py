"""What an import notes among a game's aliases, so that a later one can tell where it was changed."""

from inkscore.games.names import derived_id
from inkscore.games.sheet.model import Game

_MARK = "import-"
_VERSION, _SITTING, _EDITS = f"{_MARK}version-", f"{_MARK}sitting-", f"{_MARK}edits-"


def is_mark(alias: str) -> bool:
    return alias.startswith(_MARK)


def version_mark(modified: int, *facts: object) -> str:
    """What the file said of the game, and when that was last changed there, or 0."""
    return f"{_VERSION}{modified:012}-{derived_id(*facts)}"


def sitting_mark(*facts: object) -> str:
    """Shared by a spreadsheet's games of one title, date and line-up."""
    return _SITTING + derived_id(*facts)


def sitting_of(game: Game) -> str:
    return next((alias for alias in game.aliases if alias.startswith(_SITTING)), "")


def _versions(game: Game) -> dict[str, str]:
    """When each was modified, by what it said."""
    marks = (alias.removeprefix(_VERSION) for alias in game.aliases if alias.startswith(_VERSION))
    return {facts: modified for modified, _, facts in (mark.partition("-") for mark in marks)}


def is_later_version(theirs: Game, ours: Game) -> bool:
    """One that no import has brought yet, unless the file says that it is older than one that has."""
    known = _versions(ours)
    latest = max(known.values(), default="")
    return any(facts not in known and when >= latest for facts, when in _versions(theirs).items())


def is_edited_here(game: Game) -> bool:
    return bool(game.edits) and f"{_EDITS}{game.edits}" not in game.aliases


def edited_by_import(before: Game, after: Game) -> Game:
    """The edit is counted, so that it wins on other devices, but not as one of the user's."""
    edits = before.edits + 1
    mark = () if is_edited_here(before) else (f"{_EDITS}{edits}",)
    return after._replace(edits=edits, aliases=(*after.aliases, *mark))
