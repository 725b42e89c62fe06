"""What a merge did, in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from inkscore.games.chouette.evening import Evening
from inkscore.games.merging.result import Merge
from inkscore.games.people import Person
from inkscore.games.records import Record, is_copy
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.views.results import some_of
from inkscore.wording import Words, formats, formatted, gettext, ngettext, nphrase, phrase
from inkscore.wording.formats import listed

NOTHING_TO_ADD = phrase("Nothing to add: everything in this file is already here.")


def merge_report(merge: Merge, otherwise: Words = NOTHING_TO_ADD) -> Words:
    """Says what a merge did. `otherwise` is said of one that did nothing."""
    # New people come with the games that name them, and a new rivalry with its game in play.
    in_play = {record.game_id for record in merge.added if isinstance(record, Rivalry)}
    added = [record for record in merge.added if not isinstance(record, Person) and record.id not in in_play]
    sentences: list[Words] = []
    if added:
        sentences.append(phrase("Added {things}.", things=_counts(added)))
    if merge.updated:
        sentences.append(phrase("Updated {things}.", things=_counts(merge.updated)))
    if count := len(merge.reopened):
        sentences.append(
            nphrase(
                "{count} game that was finished is in progress again, and out of the tally.",
                "{count} games that were finished are in progress again, and out of the tally.",
                count,
            )
        )
    if count := sum(isinstance(copy, Game) for copy in merge.copies):
        sentences.append(
            nphrase(
                "Kept {count} differing copy aside, uncounted: see the standings.",
                "Kept {count} differing copies aside, uncounted: see the standings.",
                count,
            )
        )
    if count := sum(isinstance(copy, Evening) for copy in merge.copies):
        sentences.append(
            nphrase(
                "Kept {count} differing copy aside, uncounted: see the evening’s menu.",
                "Kept {count} differing copies aside, uncounted: see the evening’s menu.",
                count,
            )
        )
    if merge.set_aside:
        games = _counts(merge.set_aside)
        sentences.append(phrase("Set aside {games}, to be resumed from the standings.", games=games))
    for record in merge.change.remove:
        if isinstance(record, Person | Rivalry):
            keepers = (kept for kept in merge.change.put if isinstance(kept, Person | Rivalry))
            names = (kept.name for kept in keepers if record.id in kept.aliases)
            sentences += [
                phrase("Merged {other} into {name}.", other=record.name, name=name) for name in names
            ]
    for record in merge.parted:
        if isinstance(record, Person):
            sentences.append(phrase("{name} is a person of their own again.", name=record.name))
    for club in merge.clubs:
        # This brings the chouette's rules with it, which most imports do not need.
        from inkscore.views.chouette.debts import changed_debts, single_payments

        sentences += single_payments(club.currency, club.paid_on_both)
        sentences += changed_debts(club.name, club.currency, club.shifts)
    if merge.alters_anything and not sentences:
        return phrase("No score has changed. Updated how people, games and copies match those elsewhere.")
    return formatted(formats.sentences, tuple(sentences)) if sentences else otherwise


def backup_contents(records: Sequence[Record], deleted: Sequence[Game]) -> str:
    """Says what a backup holds. `deleted` are those of its games that were deleted here."""
    held = str(_counts(record for record in records if not is_copy(record)))
    holds = (
        gettext("It holds {things}. Whatever is new is added.", things=held)
        if held
        else gettext("It holds no games.")
    )
    if not deleted:
        return holds
    brings_back = ngettext(
        "It brings back {count} game that was deleted here: {games}.",
        "It brings back {count} games that were deleted here: {games}.",
        len(deleted),
        games=_titles(records, deleted),
    )
    return formats.sentences((holds, brings_back))


def brought_back(records: Sequence[Record], deleted: Sequence[Game]) -> str:
    """Names the games of a merged backup that had been deleted here."""
    return ngettext(
        "Brought back {count} game that was deleted here: {games}.",
        "Brought back {count} games that were deleted here: {games}.",
        len(deleted),
        games=_titles(records, deleted),
    )


def _titles(records: Sequence[Record], games: Sequence[Game]) -> str:
    names = {record.id: record.name for record in records if isinstance(record, Rivalry)}
    return some_of(
        [
            gettext("game {number} of {rivalry}", number=game.number, rivalry=names[game.rivalry_id])
            for game in games
        ]
    )


def _counts(records: Iterable[Record]) -> Words:
    """Lists how many there are of each kind, as in "1 rivalry and 3 finished games"."""
    found = list(records)
    kinds = Counter(map(type, found))
    in_progress = sum(isinstance(record, Game) and record.finished is None for record in found)
    finished = kinds[Game] - in_progress
    counts = (
        kinds[Rivalry] and nphrase("{count} rivalry", "{count} rivalries", kinds[Rivalry]),
        finished and nphrase("{count} finished game", "{count} finished games", finished),
        in_progress and nphrase("{count} game in progress", "{count} games in progress", in_progress),
        kinds[Evening] and nphrase("{count} chouette", "{count} chouettes", kinds[Evening]),
        kinds[Person] and nphrase("{count} person", "{count} people", kinds[Person]),
    )
    return formatted(listed, tuple(filter(None, counts)))
