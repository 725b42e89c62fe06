"""From what a file holds to the one change that imports it, and to the words that tell of it."""

from typing import NamedTuple

from inkscore.exchange.backup.importing import backup_changes
from inkscore.exchange.backup.reading import Backup
from inkscore.exchange.chouette_log import LogFile, log_import
from inkscore.exchange.histories.history import History
from inkscore.exchange.histories.matching import Arrivals, arrivals
from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets.reader import Understanding
from inkscore.games.errors import Refused
from inkscore.games.figures import MAX_SCORE, Points, figure
from inkscore.games.merging.merge import merge
from inkscore.games.names import counted, listed
from inkscore.games.people import by_id, names_of
from inkscore.games.records import LIST_SCOPE, Change, Records, Setting
from inkscore.games.sheet.model import Game, Rules
from inkscore.games.sheet.totals import round_number
from inkscore.views.merging import nothing_to_add, summary
from inkscore.views.results import some_of
from inkscore.views.sheet import written_count

_SPLITS = {
    "one": "The rows are read as rounds of one game.",
    "rows": "Each row is read as a game.",
    "days": "Each day is read as a game.",
}


class Import(NamedTuple):
    changes: tuple[Change | Setting, ...]
    report: str


def rules_to_limit(limit: Points) -> Rules:
    if not 1 <= limit <= MAX_SCORE:
        raise Refused(f"A limit is a number above 0 and up to {figure(MAX_SCORE)}.")
    return Rules(lowest_wins=True, ending="limit", goal=limit)


def known_names(records: Records) -> frozenset[str]:
    return frozenset(person.name.casefold() for person in records.named_people())


def understanding_in_words(found: Understanding) -> dict[str, str]:
    """What a user might not expect of the reading, by the option that changes it."""
    sentences = {
        "--players": f"Left out: {some_of(found.left_out)}." if found.left_out else "",
        "--games": _SPLITS.get(found.split or "", ""),
    }
    if date := found.unclear_date:
        cause = f"{quoted(date.text)} in line {date.line} may have the day or the month first"
        sentences["--dates"] = f"{cause}, so the games have no dates until you say which."
    return {option: words for option, words in sentences.items() if words}


def size_of(game: Game) -> str:
    return counted(round_number(game, written_count(game) - 1), "named row" if game.rules.rows else "round")


def people_in_words(new: Arrivals) -> list[str]:
    groups = {"Known here": new.known_people, "New here": new.new_people}
    return [
        f"{title}: {some_of([each.name for each in people])}." for title, people in groups.items() if people
    ]


def corrections_in_words(new: Arrivals) -> list[str]:
    taken = sum(bool(game.edits) for game in new.corrections)
    counts = {
        "Changed in the file, whose version counts: {}.": taken,
        "Changed both in the file and here, where your version counts: {}.": len(new.corrections) - taken,
    }
    return [words.format(counted(count, "game")) for words, count in counts.items() if count]


def plan_import(records: Records, found: History | LogFile | Backup) -> Import:
    if isinstance(found, Backup):
        return Import(*backup_changes(records, found))
    if isinstance(found, LogFile):
        return Import(*log_import(records, found))
    return plan_arrivals(records, found, arrivals(records, found))


def plan_arrivals(records: Records, history: History, new: Arrivals) -> Import:
    completed = tuple(new.completed)
    dated = sum(game.finished != records.game(game.id).finished for game in completed)
    dates_added = [f"Added the date to {counted(dated, 'game')}."] if dated else []
    if not new.games and not new.corrections:
        # Ids alone are not worth an undo step.
        change = Change(LIST_SCOPE, "importing dates", completed, is_merge=True)
        nothing = Import((), nothing_to_add())
        return Import((change,), dates_added[0]) if dated else nothing
    game, people = history.games[0], new.known_people + new.new_people
    is_one_sheet = game.finished is None
    games = new.games + new.corrections
    what = new.new_rivalries[0].name if is_one_sheet else counted(len(games), "game")
    merged = merge(records, (*people, *new.new_rivalries, *games), f"importing {what}", match_names=False)
    if is_one_sheet:
        sentences = [
            f"Imported {what}: {size_of(game)} for {listed(names_of(by_id(people), games[0].sides))}."
        ]
    else:
        # A rivalry that only gains games is not worth a word.
        sentences = [summary(merged._replace(updated=()))] if new.games or merged.copies else []
        sentences += corrections_in_words(new)
        if old := len(history.games) - len(games):
            sentences.append(f"Already here: {counted(old, 'game')}.")
        sentences += dates_added + people_in_words(new)
    change = merged.change._replace(put=(*completed, *merged.change.put))
    return Import((change,), " ".join([*sentences, *history.remarks]))
