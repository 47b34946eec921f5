"""Compile every kind of move, so that test processes do not each do it for themselves."""

from tttchip.logic import parse_basis
from tttchip.logic.minimize.anneal import round as whole
from tttchip.logic.minimize.linear import round as linear
from tttchip.logic.minimize.whole import round as wide

if __name__ == "__main__":
    for basis in map(parse_basis, ("gates", "lut4", "sky130")):
        whole.warm_up(basis)
        wide.warm_up(basis)
    linear.warm_up()
