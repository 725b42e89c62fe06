"""Merges a save that has appeared in the folder during play, so that neither wins at the other's cost."""

from contextlib import closing

from inkscore.games.merging.everything import everything_in
from inkscore.games.merging.merge import merge
from inkscore.games.records import HANDWRITING, Setting
from inkscore.store.disk.pair import Pair
from inkscore.store.store import Store
from inkscore.views.merging import merge_report
from inkscore.wording import phrase


def merge_into(store: Store, other_save: Pair) -> None:
    file = other_save.database
    with closing(Store(other_save.load())) as theirs:
        theirs.check_indexes()
        merged = merge(store, everything_in(theirs), phrase("merging {file}", file=file.name))
    store.apply(merged.change)
    for key, value in theirs.settings.items():
        if store.setting(key) is None and key != HANDWRITING:
            store.apply(Setting(key, value))
    notice = phrase(
        "Another save appeared while inkscore was running. {summary} {file} was not changed.",
        summary=merge_report(merged, phrase("Nothing to add: everything in it is already here.")),
        file=str(file),
    )
    store.notices += [*theirs.notices, notice]
    store.persistence.mark_merged(other_save)
