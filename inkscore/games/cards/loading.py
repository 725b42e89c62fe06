"""Turns a card's text into a Card, checking all of it. A mistake is refused with its key."""

import re
from functools import lru_cache
from typing import get_args

from inkscore.games.cards.card import (
    POINTS,
    Card,
    CardQuestion,
    CardRemark,
    CardRow,
    Carry,
    Page,
)
from inkscore.games.cards.document import TomlTable, count_at, figure_at, parsed, words_at
from inkscore.games.cards.example_loading import read_examples
from inkscore.games.cards.formulas import LIST, NUMBER, TEXT, KnownName, fixed
from inkscore.games.cards.length import last_round_in
from inkscore.games.cards.mistakes import Mistake
from inkscore.games.cards.question_loading import MAX_LABEL, read_question
from inkscore.games.cards.translation_loading import with_translations
from inkscore.games.cards.vocabulary import BUILT_IN, Vocabulary
from inkscore.games.cards.words import PLACE
from inkscore.games.figures import WHOLE

MAX_COLUMNS = 30
MAX_ITEMS = 60  # of each of house questions, questions, carries, checks, results, rows and round names
MAX_STEPS = 200  # formulas in [score]

_DEALER = re.compile(r"|deals|(sits out)(?: from ([1-9][0-9]?))?")


@lru_cache(maxsize=16)
def load(text: str) -> Card:
    top = parsed(text)
    card = _heading(text, top)
    vocabulary = Vocabulary()
    house = tuple(
        read_question(id, section, vocabulary, ("round",), house=True)
        for id, section in top.named_sections("house", MAX_ITEMS)
    )
    start = vocabulary.number("start", top.take("start", 0))
    if start.constant is not None:
        figure_at("start", float(start.constant))
    card = card._replace(house=house, start=start, carries=_carries(card, top, vocabulary))
    lasting = dict(vocabulary.names)
    if card.page != "pad":
        card = _with_rounds(card, top, vocabulary)
    # Rows and ranks come after the last round, and know none of its answers.
    vocabulary.names = lasting
    card = card._replace(
        rows=tuple(
            _row(card, id, section, vocabulary) for id, section in top.named_sections("row", MAX_ITEMS)
        )
    )
    if card.page == "pad":
        if not card.rows:
            top.refuse("row", "a pad needs a row")
        card = card._replace(checks=_remarks(top, "check", vocabulary))
    card = card._replace(rank=tuple(vocabulary.number("rank", text) for text in top.items("rank", 12)))
    card = with_translations(card, top)
    examples = list(top.numbered_sections("example", 100))
    top.done()
    return card._replace(examples=read_examples(card, examples))


def _heading(text: str, top: TomlTable) -> Card:
    """Reads the keys that hold no formula."""
    name = top.words("name", MAX_LABEL)
    teams = top.count("teams", 1, MAX_COLUMNS, 0)
    limits = top.items("columns", 2, 2) if "columns" in top else [teams or 1, teams or MAX_COLUMNS]
    least = count_at("columns", limits[0], 1, MAX_COLUMNS)
    most = count_at("columns", limits[1], least, MAX_COLUMNS)
    if teams and not least <= teams <= most:
        top.refuse("teams", "it must be within columns")
    dealer = _DEALER.fullmatch(top.optional_words("dealer"))
    if not dealer:
        top.refuse("dealer", "it must be one of: deals, sits out, sits out from N")
    currency = top.optional_words("currency", 8)
    return Card(
        text,
        name,
        (least, most),
        fixed("start", 0),
        teams=teams,
        page=top.option("page", get_args(Page)),
        dealer=bool(dealer[0]),
        sits_out_from=int(dealer[2] or 2) if dealer[1] else 0,
        lowest_wins=top.switch("lowest_wins"),
        group=top.option("group", ("", "cards", "board", "dice", "money")),
        variant=top.optional_words("variant"),
        common=top.switch("common"),
        guests=top.switch("guests"),
        quick=tuple(figure_at("quick", amount) for amount in top.items("quick", 12)),
        counts_down=top.switch("counts_down"),
        currency=currency,
        decimals=top.switch("decimals", bool(currency)),
        round_names=tuple(
            words_at("round_names", name, MAX_LABEL) for name in top.items("round_names", MAX_ITEMS)
        ),
    )


def _carries(card: Card, top: TomlTable, vocabulary: Vocabulary) -> tuple[Carry, ...]:
    """Reads the carries, and adds them and the built-in names to the vocabulary."""
    carries, names, sections = [], {}, list(top.named_sections("carry", MAX_ITEMS))
    for id, section in sections:
        vocabulary.check_id(section.key, id)
        start, sort = vocabulary.sorted_formula(section.key_of("start"), section.take("start", 0))
        if sort not in (NUMBER, TEXT) or id == POINTS:
            raise Mistake(section.key, "a carry is a number or text, and is not called points")
        carries.append(Carry(id, section.optional_words("label", MAX_LABEL), start, sort == TEXT))
        names[id] = KnownName(sort)
    vocabulary.names |= names | {id: KnownName() for id in BUILT_IN if id != "columns"}
    vocabulary.names["round"] = KnownName(varies=card.by_entries)
    for at, (id, section) in enumerate(sections):
        if "shows" in section:
            shows, sort = vocabulary.sorted_formula(section.key_of("shows"), section.take("shows", 0))
            if sort != names[id].sort:
                raise Mistake(section.key_of("shows"), f"it must give {names[id].sort}")
            carries[at] = carries[at]._replace(shows=shows)
        section.done()
    return tuple(carries)


def _with_rounds(card: Card, top: TomlTable, vocabulary: Vocabulary) -> Card:
    step = 1 if card.decimals else WHOLE
    asks = [
        read_question(id, section, vocabulary, ("round", "column", "player"), step)
        for id, section in top.named_sections("ask", MAX_ITEMS)
    ]
    for question in asks:
        if card.by_entries and question.kind == "pick":
            raise Mistake(
                f"ask.{question.id}.kind", "an entry on turns or a counter is one column’s, so it has no pick"
            )
    steps = top.section("score", MAX_STEPS)
    typed = next((question for question in asks if question.id == POINTS), None)
    if typed and (typed.kind, typed.per) != ("number", "column"):
        top.refuse("ask.points", 'typed points are a number with per = "column"')
    if not typed and not steps.values:
        asks.append(CardQuestion(POINTS, "Points", per="column", step=step))
        vocabulary.add_question("score", asks[-1])
    elif not typed and POINTS not in steps:
        steps.refuse(POINTS, "it is missing")
    carried = {carry.id for carry in card.carries}
    score = []
    blanks: dict[str, object] = {}
    for id, text in steps.values.items():
        key = steps.key_of(id)
        formula, sort = vocabulary.sorted_formula(key, text)
        if id in carried or id == POINTS:
            wanted = vocabulary.names[id].sort if id in carried else NUMBER
            if sort != wanted:
                raise Mistake(key, f"it must give {wanted}")
        if id not in carried:
            vocabulary.add(key, id, KnownName(sort, formula.varies or card.by_entries or id == POINTS))
            blanks[id] = 0 if sort == NUMBER else () if sort.startswith(LIST) else ""
        score.append((id, formula))
    card = card._replace(asks=tuple(asks), score=tuple(score), blanks=blanks)
    card = card._replace(
        out=vocabulary.condition(top, "out"),
        ends=vocabulary.condition(top, "ends"),
        checks=_remarks(top, "check", vocabulary),
        results=_remarks(top, "result", vocabulary),
    )
    if card.ends and "round" in card.ends.names:
        card = card._replace(last_round=last_round_in(card.ends, vocabulary.names))
    read = {name for formula in (card.out, card.ends) if formula for name in formula.names}
    return card._replace(judged_by=tuple(read & {*blanks, *(question.id for question in asks)}))


def _remarks(top: TomlTable, name: str, vocabulary: Vocabulary) -> tuple[CardRemark, ...]:
    remarks = []
    for section in top.numbered_sections(name, MAX_ITEMS):
        when = vocabulary.condition(section, "when")
        if not when and name == "check":
            section.refuse("when", "it is missing")
        says = section.words("says")
        for id in PLACE.findall(says):
            known = vocabulary.names.get(id)
            if not known or known.of_player or known.sort not in (NUMBER, TEXT):
                section.refuse("says", f"“{id[:40]}” is not a figure or text of the column")
        remarks.append(CardRemark(when or fixed(section.key, True), says))
        section.done()
    return tuple(remarks)


def _row(card: Card, id: str, section: TomlTable, vocabulary: Vocabulary) -> CardRow:
    vocabulary.check_id(section.key, id)
    label, help = section.words("label", MAX_LABEL), section.optional_words("help")
    when, counts = vocabulary.condition(section, "when"), section.switch("counts", True)
    points = section.take(POINTS)
    if "asks" in section:
        inner = section.section("asks", MAX_ITEMS)
        section.done()
        sections = {
            ask: TomlTable(inner.key_of(ask), {"label": value} if isinstance(value, str) else value)
            for ask, value in inner.values.items()
        }
        if points is None:
            section.refuse(POINTS, "it is missing")
    else:
        sections = {id: TomlTable(section.key, {**section.values, "label": label})}
    step = 1 if card.decimals else WHOLE
    asks = tuple(
        read_question(ask, question, vocabulary, ("column", "round", "player"), step)
        for ask, question in sections.items()
    )
    asks = tuple(ask._replace(help=ask.help or help) for ask in asks)
    formula = vocabulary.number(section.key_of(POINTS), id if points is None else points)
    vocabulary.names[id] = KnownName()
    parts = [formula, when]
    for asked in asks:
        parts += asked.default, asked.when, asked.low, asked.high, asked.sum
    reads = frozenset(name for part in parts if part for name in part.names)
    return CardRow(id, label, asks, formula, counts, help, when, reads, (id, *(asked.id for asked in asks)))
