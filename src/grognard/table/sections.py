"""Checks the sections of a campaign that arrives from a file."""

from collections.abc import Mapping
from typing import Any

from grognard.library.files import within
from grognard.table.draft import SECTION
from grognard.table.polling import Questionnaire
from grognard.table.travelogue import Atlas, Travelogue


def check_sections(parts: Mapping[str, Any]) -> None:
    """Raise GrognardError unless the journal, the map, the tables and the survey can all be read."""
    with within("The journey"):
        Travelogue.model_validate(parts.get(SECTION + "travelogue", {}))
        atlas = Atlas.model_validate(parts.get(SECTION + "atlas", {}))
        _ = atlas.hexmap, atlas.road_tables
    with within("The survey"):
        _ = Questionnaire.model_validate(parts.get(SECTION + "questionnaire", {})).survey
