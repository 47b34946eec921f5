"""Which gate is the next root: the walk sweeps the graph from its outputs to its inputs.

A needless gate pays by making others redundant, mostly among those that feed it. A sweep in this
direction offers all of them a move before it comes back to take the needless gate away.
"""

from tttchip.logic.minimize.anneal.chance import fraction
from tttchip.logic.minimize.anneal.simd import kernel
from tttchip.logic.minimize.anneal.state import Net

STEP = -1  # places in `order`, from one root to the next
# A gate with a wide cone is slow to try and seldom changes, so it gets fewer turns.
WIDE_CONE, LEAST_WIDE_CONE = 0.2, 30  # a share of the graph, and gates


@kernel
def _takes_its_turn(net: Net, gate: int) -> bool:
    if net.frozen[gate]:
        return False
    wide = max(WIDE_CONE * net.gates, LEAST_WIDE_CONE)
    return bool(fraction(net) * net.last_cone_size[gate] <= wide)


@kernel
def next_place(net: Net) -> int:
    """The next root's place in `order`: a frozen gate's only if a whole sweep finds no other."""
    for _ in range(net.gates):
        net.place = (net.place + STEP) % net.gates
        if _takes_its_turn(net, net.order[net.place]):
            break
    return net.place
