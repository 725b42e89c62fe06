"""Turns what a file holds into the one change that imports it, and a report for the user."""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar, cast

from inkscore.exchange.histories.history import History
from inkscore.exchange.histories.matching import Arrivals, arrivals
from inkscore.games.errors import Refused
from inkscore.games.figures import MAX_SCORE, Points
from inkscore.games.merging.result import Merge
from inkscore.games.merging.rivalries import numbered_again
from inkscore.games.people import Person, by_id, names_of
from inkscore.games.records import LIST_SCOPE, Change, Record, Records, Setting, with_edits_counted
from inkscore.games.sheet.model import Game, Rivalry, Rules
from inkscore.games.sheet.rules import following
from inkscore.games.sheet.totals import round_number
from inkscore.views.merging import NOTHING_TO_ADD, merge_report
from inkscore.views.results import some_of
from inkscore.views.sheet import written_count
from inkscore.wording import Words, formatted, gettext, ngettext, nphrase, phrase
from inkscore.wording.formats import figure, listed, sentences

if TYPE_CHECKING:
    from inkscore.exchange.backup.reading import Backup
    from inkscore.exchange.card_file import CardFile
    from inkscore.exchange.chouette_log import LogFile

Importable: TypeAlias = "History | LogFile | Backup | CardFile"
Edited = TypeVar("Edited", Person, Rivalry, Game)


class Import(NamedTuple):
    changes: tuple[Change | Setting, ...]
    report: str


def checked_limit(limit: Points) -> Points:
    if not 1 <= limit <= MAX_SCORE:
        raise Refused(
            phrase("A limit is a number above 0 and up to {most}.", most=formatted(figure, MAX_SCORE))
        )
    return limit


def known_names(records: Records) -> frozenset[str]:
    return frozenset(person.name.casefold() for person in records.named_people())


def size_of(game: Game) -> str:
    count = round_number(game, written_count(game) - 1)
    if game.rules.rows:
        return ngettext("{count} named row", "{count} named rows", count)
    return ngettext("{count} round", "{count} rounds", count)


def people_in_words(new: Arrivals) -> list[str]:
    said = []
    if known := [person.name for person in new.known_people]:
        said.append(gettext("Known here: {names}.", names=some_of(known)))
    if unknown := [person.name for person in new.new_people]:
        said.append(gettext("New here: {names}.", names=some_of(unknown)))
    return said


def corrections_in_words(new: Arrivals) -> list[str]:
    followed = len({game.id for game in new.corrections} - {game.id for game in new.overruled})
    said = []
    if followed:
        said.append(
            ngettext(
                "Changed in the file, whose version counts: {count} game.",
                "Changed in the file, whose version counts: {count} games.",
                followed,
            )
        )
    if new.overruled:
        said.append(
            ngettext(
                "Changed both in the file and here, where your version counts: {count} game.",
                "Changed both in the file and here, where your version counts: {count} games.",
                len(new.overruled),
            )
        )
    if new.superseded:
        said.append(
            ngettext(
                "Left out, as the file is now read another way: {count} game.",
                "Left out, as the file is now read another way: {count} games.",
                len(new.superseded),
            )
        )
    if new.deleted:
        said.append(
            ngettext(
                "Deleted here, and not brought back: {count} game.",
                "Deleted here, and not brought back: {count} games.",
                new.deleted,
            )
        )
    for old, name in new.renamed:
        said.append(gettext("{old} is renamed {name}, as the file now has it.", old=old, name=name))
    if new.is_older:
        said.append(gettext("A later version of this file has been imported, and still counts."))
    return said


def plan_import(records: Records, found: Importable, update: str = "", is_new: bool = False) -> Import:
    if isinstance(found, History):
        return _history_import(records, arrivals(records, found, update, is_new))
    # A history needs none of these, which bring the chouette's rules and the cards with them.
    from inkscore.exchange.backup.importing import backup_changes
    from inkscore.exchange.card_file import CardFile, card_import
    from inkscore.exchange.chouette_log import LogFile, log_import

    if isinstance(found, CardFile):
        return Import(*card_import(records, found.card))
    if isinstance(found, LogFile):
        return Import(*log_import(records, found))
    return Import(*backup_changes(records, found))


def _history_import(records: Records, new: Arrivals) -> Import:
    history, people = new.history, new.known_people + new.new_people
    changed = len({game.id for game in new.games + new.corrections + new.overruled})
    is_new_sheet = history.source.is_lone_sheet and bool(new.games)
    if changed and not history.source.is_lone_sheet:
        label = nphrase("importing {count} game", "importing {count} games", changed)
    else:
        label = phrase(
            "importing {name}", name=(new.new_rivalries[0] if is_new_sheet else history.source).name
        )
    change = Change(LIST_SCOPE, label, _records_to_put(records, new), tuple(new.moved), is_merge=True)
    changes = (change,) if change.put else ()
    if is_new_sheet:
        (game,), (rivalry,) = new.games, new.new_rivalries
        names = listed(names_of(by_id(people), game.sides))
        # Translators: {size} is such as "5 rounds".
        report = gettext(
            "Imported {title}: {size} for {names}.", title=rivalry.name, size=size_of(game), names=names
        )
        return Import(changes, sentences([report, *history.remarks]))

    said: list[Words] = []
    if new.games or new.copies:
        said.append(merge_report(Merge(change, (*new.new_rivalries, *new.games), copies=tuple(new.copies))))
    for rivalry in new.changed_rivalries:
        if _ending(rivalry.rules) != _ending(records.rivalry(rivalry.id).rules):
            said.append(
                gettext("In {title}, the lowest total now wins.", title=rivalry.name)
                if rivalry.rules.lowest_wins
                else gettext("In {title}, the highest total now wins.", title=rivalry.name)
            )
    if not (said or changed or new.superseded or new.renamed):
        opening = gettext("Nothing to add.") if new.deleted or new.is_older else NOTHING_TO_ADD
        return Import(changes, sentences([opening, *corrections_in_words(new)]))
    said += corrections_in_words(new)
    if old := len(history.games) - changed - new.deleted:
        said.append(ngettext("Already here: {count} game.", "Already here: {count} games.", old))
    return Import(changes, sentences([*said, *people_in_words(new), *history.remarks]))


def _ending(rules: Rules) -> object:
    return rules.lowest_wins, rules.ending, rules.goal


def _records_to_put(records: Records, new: Arrivals) -> tuple[Record, ...]:
    """Lists the records that the import adds or changes, with games numbered and edits counted."""
    games = {game.id: game for game in new.completed + new.corrections + new.superseded}
    for rivalry in new.changed_rivalries:
        if rivalry.game_id and rivalry.rules != records.rivalry(rivalry.id).rules:
            in_play = games.get(rivalry.game_id) or records.game(rivalry.game_id)
            games[in_play.id] = following(in_play, rivalry)
    redated = [game for game in games.values() if game.finished != records.game(game.id).finished]
    games = {id: _counted(records.game(id), game) for id, game in games.items()}
    games |= {game.id: game for game in new.games + new.copies}

    moved, changed = {game.id for game in new.moved}, {entry.id: entry for entry in new.changed_rivalries}
    for home in sorted(filter(records.has, {game.rivalry_id for game in new.games + redated})):
        its_games = {game.id: game for game in records.games_of(home) if game.id not in moved}
        its_games |= {id: game for id, game in games.items() if game.rivalry_id == home}
        in_order = numbered_again(list(its_games.values()), changed.get(home, records.rivalry(home)).game_id)
        games |= {game.id: game for game in in_order if game != its_games[game.id]}

    people, sources = records.people(), {source.id: source for source in records.sources()}
    known = (person for person in new.known_people if person != people[person.id])
    put: list[Record] = [
        *new.new_people,
        *(_counted(people[person.id], person) for person in known),
        *new.new_rivalries,
        *(_counted(records.rivalry(rivalry.id), rivalry) for rivalry in new.changed_rivalries),
        *games.values(),
    ]
    if new.source and new.source != (kept := sources.get(new.source.id)):
        put.append(new.source._replace(edits=kept.edits + 1 if kept else 0))
    return tuple(put)


def _counted(before: Edited, after: Edited) -> Edited:
    """Counts a change as an edit, unless it only adds ids, which must not outvote another device's edit."""
    if after._replace(aliases=before.aliases) == before:
        return after
    return cast(Edited, with_edits_counted(before, after))
