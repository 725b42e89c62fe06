"""Setting up an evening: its name, currency, house rules, players and stakes."""

from dataclasses import dataclass
from functools import partial

from inkscore.games.chouette.actions import read_stake
from inkscore.games.chouette.money import money
from inkscore.games.chouette.opening import new_session
from inkscore.games.chouette.replay import evening_of
from inkscore.games.chouette.session import Session
from inkscore.games.chouette.settings import MAX_CURRENCY, Settings, checked_value, highlights
from inkscore.games.chouette.state import MAX_PLAYERS, MIN_PLAYERS
from inkscore.games.errors import Refused
from inkscore.games.names import same_name
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Screen, State, opening
from inkscore.screens.chouette.amounts import Amount
from inkscore.screens.chouette.house_rules import HouseRules
from inkscore.screens.chouette.listing import open_session
from inkscore.screens.chouette.recording import saved
from inkscore.screens.chouette.rows import Row, draw_rows
from inkscore.screens.known_players import known_players
from inkscore.screens.text_entry import TextEntry
from inkscore.screens.widgets import Button, draw_buttons, draw_header

_SIGNS = ("$", "€", "£", "¥", "kr", "CHF", "zł", "₽", "₺")
_FULL = f"The table is full: {MAX_PLAYERS} can play at a time."


@dataclass(frozen=True)
class Setup(Screen):
    name: str = "Chouette"
    settings: Settings = Settings()  # noqa: RUF009
    players: tuple[tuple[str, int], ...] = ()  # with their stakes
    replaces: str = ""  # the id of a session that has not begun, whose set-up is being changed
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, currency = Canvas(page), self.settings.currency
        few = f"Add at least {MIN_PLAYERS} players." if len(self.players) < MIN_PLAYERS else ""
        start = Button(
            "start", "Save" if self.replaces else "Start", None if few else self._start, "main", why_not=few
        )
        subtitle = " · ".join(highlights(self.settings))
        area = draw_header(canvas, "Set-up" if self.replaces else "New chouette", subtitle, [start])

        naming = TextEntry(
            "Name of the club", _named, self.name, "Evenings of one name and currency are a club."
        )
        signing = TextEntry(
            "Currency sign",
            _signed,
            "",
            f"Now: {currency or 'none'}",
            _SIGNS,
            limit=MAX_CURRENCY,
            may_be_empty=True,
        )
        buttons = [
            Button("name", f"Name: {self.name}", opening(naming)),
            Button("currency", f"Currency: {currency}" if currency else "Currency", opening(signing)),
            Button("rules", "House rules", opening(HouseRules(self.settings, _ruled))),
        ]
        line, area = area.cut_top(page.button, page.gap)
        draw_buttons(canvas, buttons, line, pill=False)

        rows = []
        for name, stake in self.players:
            asking = Amount(f"{name}’s stake", "What one point is worth.", partial(_staked, (name,)), stake)
            others = tuple(each for each in self.players if each[0] != name)
            remove = Button(f"remove:{name}", f"Remove {name}", self.setting(players=others), icon="cross")
            rows.append(
                Row(name, buttons=(Button(f"stake:{name}", money(stake, currency), opening(asking)), remove))
            )
        everyone = partial(_staked, tuple(name for name, _ in self.players))
        stakes = opening(Amount("Everyone’s stake", "What one point is worth.", everyone)) if rows else None
        full = _FULL * (len(rows) >= MAX_PLAYERS)
        footer = [
            Button("stakes", "All stakes", stakes, why_not=few),
            Button(
                "add-players",
                "Add players",
                None if full else self._ask_names,
                "main" if few else "plain",
                why_not=full,
            ),
        ]
        draw_rows(canvas, area, rows, self.first, state.notice, few, footer)
        return Scene("chouette-setup", page.theme.paper, (canvas.done(),))

    def _ask_names(self, state: State) -> State:
        known = known_players(state.records, [name for name, _ in self.players])
        return state.push(TextEntry("Players", _added, "", "Type a name, or tap one.", known, _so_far))

    def _start(self, state: State) -> State:
        session = new_session(self.name, self.settings, self.players, state.now)
        if not self.replaces:
            change = Change(LIST_SCOPE, f"creating {self.name}", put=(session,))
            return state.home().then(change, partial(open_session, session_id=session.id))
        old = state.records.session(self.replaces)
        if old.opening.stage == "done":
            raise Refused("Play has begun, so the set-up is fixed.")
        return saved(state.pop(), session._replace(id=old.id, started=old.started), "changing the set-up")


def like(session: Session) -> Setup:
    evening = evening_of(session)
    seated = [(each.name, each.stake) for each in evening.accounts.values() if each.name in evening.order]
    return Setup(session.name, evening.settings, tuple(seated))


def like_last_time(state: State) -> Setup:
    sessions = [each for each in state.records.shelf() if isinstance(each, Session)]
    return like(max(sessions, key=lambda each: each.started)) if sessions else Setup()


def _draft(state: State) -> Setup:
    assert isinstance(state.screen, Setup)
    return state.screen


def _named(state: State, name: str) -> State:
    return state.swap(_draft(state).changed(name=name))


def _ruled(state: State, settings: Settings) -> State:
    return state.swap(_draft(state).changed(settings=settings))


def _signed(state: State, sign: str) -> State:
    return _ruled(state, _draft(state).settings._replace(currency=checked_value("currency", sign)))


def _staked(names: tuple[str, ...], state: State, typed: str) -> State:
    draft, cents = _draft(state), read_stake(typed, "")
    players = tuple((name, cents if name in names else stake) for name, stake in draft.players)
    return state.swap(draft.changed(players=players))


def _added(state: State, name: str) -> State:
    players = _draft(state).players
    if any(same_name(name, each) for each, _ in players):
        raise Refused(f"{name} is already at the table.")
    if len(players) >= MAX_PLAYERS:
        raise Refused(_FULL)
    return state.swap(_draft(state).changed(players=(*players, (name, players[-1][1] if players else 100))))


def _so_far(state: State) -> str:
    return ", ".join(name for name, _ in _draft(state).players)
