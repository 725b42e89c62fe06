"""Every log that was legal at fa5f592 gives the same figures.

`released-figures.jsonl.gz` holds 120 seeded random logs, played under random house rules by that release's
own `legal_actions`, each with the JSON, text and CSV that the release made of it.
"""

import gzip
import json
from pathlib import Path

from inkscore.exchange.chouette_log import read_log
from inkscore.exchange.documents import chouette_statement as statement
from inkscore.games.clubs import books_alone

RECORD = Path(__file__).parent / "released-figures.jsonl.gz"


def check(case):
    books = books_alone(read_log(case["log"], "Club", 0))
    assert statement.figures(books) == case["json"], case["seed"]
    assert statement.summary_text(books) == case["text"], case["seed"]
    assert statement.as_text(books).startswith(case["text"]), case["seed"]
    assert statement.as_spreadsheet(books).decode() == case["csv"], case["seed"]


def test_released_logs_give_the_released_figures():
    cases = [json.loads(line) for line in gzip.decompress(RECORD.read_bytes()).splitlines()]
    for case in cases:
        check(case)
    verbs = {line.split()[0] for case in cases for line in case["log"].splitlines()}
    assert len(cases) == 120 and verbs >= {"stand", "fold", "raccoon", "accept", "partner", "leave", "pay"}
