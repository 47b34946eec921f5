"""Fitting a circuit from another tool to a specification's ports."""

from collections.abc import Sequence

from tttchip.logic.builder import Builder
from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.specification import Specification


def _places(names: Sequence[str], among: Sequence[str]) -> Sequence[int]:
    if set(names) == set(among):
        return [among.index(name) for name in names]
    return range(len(names))


def with_ports_of(spec: Specification, circuit: Circuit) -> Circuit:
    """Match inputs, and outputs, by name if the names are the same, and otherwise by position."""
    has, needs = (len(circuit.inputs), len(circuit.outputs)), (len(spec.inputs), len(spec.outputs))
    if has != needs:
        raise CircuitError(
            "the starting circuit has {} inputs and {} outputs, not {} and {}".format(*has, *needs)
        )
    builder = Builder(spec.inputs)
    inputs = [builder.inputs[place] for place in _places(circuit.inputs, spec.inputs)]
    outputs = builder.include(circuit, inputs)
    places = _places(spec.outputs, circuit.output_names)
    return builder.build({name: outputs[n] for name, n in zip(spec.outputs, places, strict=True)})
