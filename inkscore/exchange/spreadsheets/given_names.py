"""Common names for people. They only raise or settle a doubt, and never turn a table."""

import re

from inkscore.exchange.spreadsheets import vocabulary as words

_NAMES = """
    aaron ada adam al alan alex ali alice amy ana andi andrea andrew andy ann anna anne antonio april bea
    ben beth bill bo bob brian carl carla carlos carol charlie chris claire cy dan daniel dave david dee di
    ed elena eli ella emily emma eric eva eve felix frank fred george grace greg hannah hans harry helen
    henry ian ivan jack jake james jan jane jason jean jeff jen jenny jess jim jo joe john jon jonas jose
    josh juan julia julie june karen kate katie ken kevin kim laura lea lee lena leo liam lily linda lisa
    liz lou luca lucy luis lukas luke mar marco maria marie mark martin mary matt max may mia michael mike
    nick nina noah oliver olivia omar pat paul pete peter phil pierre priya rachel rob robert ruth ryan sam
    sara sarah scott simon sofia sophie stefan steve sue susan thomas tim tom tony wei will zoe zoë
    mum mom mama dad papa gran granny grandma grandpa oma opa me you us them we they nous eux wir sie
"""
_GIVEN_NAMES = frozenset(_NAMES.split())


def is_given_name(text: str) -> bool:
    """Or starts with one, as “Ada L.” and “Ada & Bo” do."""
    return re.split(r"\W", text.lstrip("'"), maxsplit=1)[0].casefold() in _GIVEN_NAMES


def is_person(text: str, known: frozenset[str]) -> bool:
    """Someone who is known here, a common name, “Player 2” or an initial."""
    return text.casefold() in known or is_given_name(text) or text in words.NAMES_IN_A_SERIES or len(text) < 2
