"""Two ids are two rivalries, so a merge numbers one whose name is in use. That number stays on its device."""

from collections import Counter
from collections.abc import Iterator, Sequence

from inkscore.games.chouette.evening import Evening
from inkscore.games.names import same_name, unnumbered, unused_name
from inkscore.games.sheet.model import Rivalry


def with_free_names(
    listed: Sequence[Rivalry | Evening], merged: Sequence[Rivalry], arriving: Sequence[Rivalry]
) -> Iterator[Rivalry]:
    """Those of the merged rivalries whose names are new here, each under a name that nothing else has."""
    here = {each.id: each for each in listed}
    users = Counter(name for name, _ in {(each.name.casefold(), each.id) for each in (*listed, *arriving)})
    changing = []
    for rivalry in merged:
        ours = here.get(rivalry.id)
        if ours and same_name(unnumbered(ours.name), unnumbered(rivalry.name)) and ours.name != rivalry.name:
            is_shared = any(users[each.name.casefold()] > 1 for each in (ours, rivalry))
            if is_shared or ours.edits == rivalry.edits:
                yield rivalry._replace(name=ours.name)
                continue
        if not (ours and same_name(ours.name, rivalry.name)):
            changing.append(rivalry)

    changing_ids, wanted = {each.id for each in changing}, {each.name for each in changing}
    taken = {each.name.casefold() for each in listed if each.id not in changing_ids}
    for rivalry in sorted(changing, key=lambda each: each.id not in here):
        name = rivalry.name
        if name.casefold() in taken:
            name = unused_name(name, taken | wanted)
        taken.add(name.casefold())
        yield rivalry._replace(name=name)
