"""What the reader and the writer of BG Stats files agree on."""

from typing import Any

JsonObject = dict[str, Any]

NUMBERED_ROW = "{row}."
OWN_SHEET = "inkscoreSheet"  # in a play's metaData
