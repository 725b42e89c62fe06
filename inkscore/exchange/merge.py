"""Works out what a backup adds to the records. It never alters or removes one."""

from inkscore.exchange.backup import Backup, History
from inkscore.exchange.backup_reader import derived_id
from inkscore.games.chouette.session import Session
from inkscore.games.model import Game, Rivalry
from inkscore.games.names import new_id, unused_name
from inkscore.games.records import Record, Records
from inkscore.games.sheet import new_game
from inkscore.games.totals import has_score


def _game_content(game: Game) -> str:
    """Equal for copies of a game, under whatever id, rivalry and players' names they are kept."""
    players = [player.id for player in game.players]
    rows = [tuple(row) for row in game.rows]
    return derived_id(players, game.number, game.rules, rows, game.finished is None, game.winners, game.note)


def _occasion(game: Game) -> tuple[int, int | None]:
    """What a correction leaves alone."""
    return game.number, game.finished


def _player_ids(rivalry: Rivalry) -> set[str]:
    return {each.id for each in rivalry.players + rivalry.former_players}


def _copy_id(session: Session) -> str:
    """The id under which this state of an evening is kept where another state already has its own."""
    return derived_id(session.id, session.lines, session.opening)


class Merge:
    """`added` is what to put, in order. `copies` names the entries that were made for differing copies."""

    def __init__(self, records: Records, backup: Backup, now: int) -> None:
        self._records, self._now = records, now
        self._names_here = {each.name.casefold() for each in records.shelf()}
        self._names = self._names_here | {
            each.rivalry.name if isinstance(each, History) else each.name for each in backup.shelf
        }
        self._games: set[str] = set()
        self._occasions: dict[str, set[tuple[int, int | None]]] = {}
        self._evenings: set[str] = set()
        for each in records.shelf():
            self._note(each)

        self.added: list[Record] = []
        self.copies: list[str] = []
        for entry in backup.shelf:
            if isinstance(entry, Session):
                self._session(entry)
            elif entry.rivalry.id in self._occasions:
                self._known_rivalry(entry)
            else:
                self._new_rivalry(entry)

    def _note(self, held: Rivalry | Session) -> None:
        if isinstance(held, Session):
            self._evenings.add(_copy_id(held))
            return
        self._games.add(_game_content(self._records.game(held.game_id)))
        occasions = self._occasions[held.id] = set()
        for game in self._records.history(held.id):
            self._games.add(_game_content(game))
            occasions.add(_occasion(game))

    def _is_new(self, game: Game) -> bool:
        return _game_content(game) not in self._games

    def _free_id(self, wanted: str) -> str:
        return new_id() if self._records.has(wanted) else wanted

    def _numbered(self, name: str) -> str:
        name = unused_name(name, self._names)
        self._names.add(name)
        return name

    def _add_games(self, games: list[Game], rivalry_id: str) -> None:
        self.added += [game._replace(id=self._free_id(game.id), rivalry_id=rivalry_id) for game in games]

    def _add_rivalry(self, rivalry: Rivalry, finished: list[Game], in_progress: Game | None) -> None:
        rivalry = rivalry._replace(id=self._free_id(rivalry.id))
        if in_progress:
            in_progress = in_progress._replace(id=self._free_id(in_progress.id), rivalry_id=rivalry.id)
        else:
            _, in_progress = new_game(rivalry, max(game.number for game in finished) + 1, self._now)
        self.added += [rivalry._replace(game_id=in_progress.id), in_progress]
        self._add_games(finished, rivalry.id)

    def _new_rivalry(self, history: History) -> None:
        """Some of its games may be here already, if it began as a differing copy of one of ours."""
        rivalry, in_progress = history.rivalry, history.in_progress
        finished = list(filter(self._is_new, history.finished))
        is_news = self._is_new(in_progress) and (has_score(in_progress.rows) or not history.finished)
        if finished or is_news:
            if rivalry.name.casefold() in self._names_here:
                rivalry = rivalry._replace(name=self._numbered(rivalry.name))
            keeps_game = is_news or not has_score(in_progress.rows)
            self._add_rivalry(rivalry, finished, in_progress if keeps_game else None)

    def _known_rivalry(self, history: History) -> None:
        """A rivalry has one game in progress, and its tally must not count a corrected game twice.

        So the other copy of either goes into a rivalry of its own. So does a game with a player who
        joined only there, as the tally here has no place for their wins.
        """
        rivalry, in_progress = history.rivalry, history.in_progress
        finished = list(filter(self._is_new, history.finished))
        played_here = self._occasions[rivalry.id]
        ours = self._records.rivalry(rivalry.id)
        strangers = _player_ids(rivalry) - _player_ids(ours)

        def fits(game: Game) -> bool:
            return _occasion(game) not in played_here and strangers.isdisjoint(
                each.id for each in game.players
            )

        self._add_games(list(filter(fits, finished)), rivalry.id)
        differing = [game for game in finished if not fits(game)]
        is_news = has_score(in_progress.rows) and self._is_new(in_progress)
        if differing or is_news:
            self.copies.append(self._numbered(rivalry.name))
            self._add_rivalry(
                rivalry._replace(name=self.copies[-1]), differing, in_progress if is_news else None
            )

    def _session(self, session: Session) -> None:
        """Evenings of one name are a club, whose balances must not count one of them twice."""
        copy_id = _copy_id(session)
        if session.id in self._evenings or copy_id in self._evenings or self._records.has(copy_id):
            return
        if self._records.has(session.id):
            self.copies.append(self._numbered(session.name))
            session = session._replace(id=copy_id, name=self.copies[-1])
        self.added.append(session)
