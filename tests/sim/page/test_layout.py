from itertools import combinations

import pytest

from tttchip.hdl.records import named_circuit
from tttchip.sim.page.bundle import PAGE_CHIPS
from tttchip.sim.page.layout import offsets


@pytest.mark.parametrize("name", PAGE_CHIPS)
def test_gates_of_a_level_stay_inside_the_drawing_and_apart(name):
    circuit = named_circuit(name).circuit
    levels = circuit.levels[1:]
    places = list(zip(levels, offsets(circuit)[1:], strict=True))
    assert all(0 < offset < 1 for _, offset in places)
    for (level, one), (other_level, other) in combinations(places, 2):
        assert level != other_level or abs(one - other) > min(0.2, 0.99 / levels.count(level))
