"""What the tests of `tttchip minimize` share."""

import json
import sys

PROGRAM = [sys.executable, "-c", "from tttchip.cli.main import main; main()"]
ADDER = ".i 3\n.o 2\n.ilb a b c\n.ob sum carry\n" + "".join(
    f"{row:03b} {row.bit_count() & 1}{row.bit_count() >> 1}\n" for row in range(8)
)


def facts(result, status=0):
    """What a run with `--json` printed."""
    assert result.exit_code == status, result.stderr
    return json.loads(result.stdout)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def write_prefixes(path, width=8):
    """The ANDs of each prefix of the inputs. A chain is the smallest, at 7 gates and depth 7."""
    lines = ["INPUT(y0)", *(f"INPUT(a{n})\nOUTPUT(y{n})" for n in range(1, width))]
    lines += (f"y{n} = AND(y{n - 1}, a{n})" for n in range(1, width))
    path.write_text("\n".join(lines))


def first_circuit(problem, seed=0):
    return problem.strategy().first_circuit(seed, lambda: False)


def field_inverses(polynomial):
    """Of each element, by trial; that of 0 is 0."""
    size = 1 << polynomial.bit_length() - 1

    def multiples(a):
        products = [0]
        while len(products) < size:
            products += [each ^ a for each in products]
            a = min(a << 1, a << 1 ^ polynomial)
        return products

    return [0, *(multiples(a).index(1) for a in range(1, size))]
