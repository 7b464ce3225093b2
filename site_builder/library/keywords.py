"""Sorts a caller's keywords by what they are for, and checks their values."""

from collections.abc import Mapping
from typing import Any

from site_builder.errors import UserError, unknown
from site_builder.options import parse_option
from site_builder.values import Option


def sorted_out(
    given: Mapping[str, Any], *vocabularies: Mapping[str, Option]
) -> list[dict[str, Any]]:
    """A dictionary for each vocabulary. A keyword that is None counts as not given."""
    known = [name for vocabulary in vocabularies for name in vocabulary]
    for name in given:
        if name not in known:
            raise UserError(unknown("option", name, known))
    return [
        {
            n: parse_option(n, v, vocabulary)
            for n, v in given.items()
            if n in vocabulary and v is not None
        }
        for vocabulary in vocabularies
    ]
