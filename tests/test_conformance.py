import pytest
from conformance import check_conformance, showcase

from grognard.library.catalogue import all_rules


@pytest.mark.parametrize("name", all_rules())
def test_a_rule_fires_and_plays_solves_and_samples_alike(name):
    check_conformance(showcase(name), must_fire=[name])
