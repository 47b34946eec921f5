import json
import re

import pytest

from tttchip.hdl.records import load_record
from tttchip.hdl.records.specs import BOARD_INPUTS, board_columns
from tttchip.logic.builder import FALSE, Builder
from tttchip.sim.page.bundle import PAGE_CHIPS, render_page
from tttchip.solver import players
from tttchip.solver.board import playable_boards
from tttchip.solver.notation import parse_board
from tttchip.solver.oracle import move_value
from tttchip.solver.symmetry import WIRINGS, voters

BOARD = parse_board("xo./.../...").board
ADDRESS = f"#board={BOARD}"


def on_every_board(visitor, expression):
    """The value of a JavaScript expression in `board`, for each playable board."""
    boards = json.dumps([board._asdict() for board in playable_boards()])
    return json.loads(visitor.page.evaluate(f"JSON.stringify({boards}.map(board => {expression}))"))


def seen_by(chip, circuit):
    """The values of a chip's signals, and of its outputs by name."""
    columns = board_columns([WIRINGS[chip].view(BOARD)])
    outputs = dict(zip(circuit.output_names, circuit.evaluate(columns), strict=True))
    return circuit.signal_values(columns), outputs


@pytest.mark.parametrize("chip", range(len(PAGE_CHIPS)), ids=PAGE_CHIPS)
def test_the_evaluator_agrees_with_the_oracle_on_every_board(visit, chip):
    moves = on_every_board(visit(), f"tttchip.runMachine(tttchip.chips[{chip}], board).moves")
    assert moves == [list(players.perfect(board)) for board in playable_boards()]


def test_levels_and_analysis_agree_with_the_solver_on_every_board(visit):
    visitor = visit()
    for name, level in players.LEVELS.items():
        cells = on_every_board(visitor, f"tttchip.candidates('{name}', tttchip.chips[0], board)")
        assert cells == [list(level(board)) for board in playable_boards()]
    advice = on_every_board(visitor, "tttchip.adviceOn(board)")
    for board, entries in zip(playable_boards(), advice, strict=True):
        assert {int(cell): (it["value"], it["length"]) for cell, it in entries.items()} == {
            cell: (str(move_value(board, cell)), players.move_distance(board, cell))
            for cell in board.empty_cells
        }


@pytest.mark.parametrize("level", ["Perfect", "Impossible"])
def test_the_best_levels_play_what_the_netlist_says_even_if_it_is_wrong(visit, tmp_path, level):
    builder = Builder(BOARD_INPUTS)
    side_is_empty = builder.or_(builder.inputs[1], builder.inputs[10]) ^ 1
    sides_only = builder.build({"c": FALSE, "s": side_is_empty, "m": FALSE})
    (tmp_path / "page.html").write_text(render_page({"</script>": sides_only}), encoding="utf-8")
    visitor = visit(file=tmp_path / "page.html")
    visitor.choose(level)
    visitor.type(1)
    assert visitor.marks.index("O") + 1 in (2, 4, 6, 8)  # the one good reply is 5


def test_the_ring_shows_each_chips_view_and_outputs(visit):
    visitor = visit(ADDRESS)
    assert visitor.each(".output.on", "+it.dataset.cell") == [4, 5, 7]
    for chip, wiring in enumerate(WIRINGS):
        drawn = visitor.each(
            f"[data-chip='{chip + 1}'] .seen-cell",
            "it.parentNode.querySelector('.cross') ? 'x' : "
            "it.parentNode.querySelector('.nought') ? 'o' : '.'",
        )
        assert "".join(drawn) == str(wiring.view(BOARD)).replace("/", "")
    outputs = [seen_by(chip, load_record("small"))[1] for chip in range(len(WIRINGS))]
    pins = visitor.each(".pin", "[it.textContent, +it.matches('.on')]")
    assert pins == [[name, values[name]] for name in "cms" for values in outputs]


@pytest.mark.parametrize("way", ["hover", "focus", "tap"])
def test_pointing_at_a_good_move_shows_its_voters(visit, way):
    visitor = visit(ADDRESS, has_touch=way == "tap")
    small = load_record("small")
    for cell in players.perfect(BOARD):
        target = (
            visitor.page.locator(f"[data-cell='{cell}']") if way == "tap" else visitor.cell(cell)
        )
        getattr(target, way)()
        ayes = [chip + 1 for chip, output in voters(cell) if seen_by(chip, small)[1][output]]
        assert visitor.each(".chip.traced", "+it.dataset.chip") == ayes
        assert re.findall(r"\d", visitor.text("votes")) == list(map(str, [cell, *ayes]))
    visitor.cell(3).hover()
    assert visitor.text("votes") == "Cell 3 gets no vote: c is 0 in chips 3 and 4."


@pytest.mark.parametrize("name", PAGE_CHIPS)
def test_an_opened_chip_shows_its_gates_by_level_and_lit(visit, name):
    circuit = load_record(name)
    visitor = visit(ADDRESS)
    visitor.choose(f"{name},")
    visitor.page.get_by_role("button", name="Open chip 5").click()
    values, outputs = seen_by(4, circuit)
    assert visitor.text("inside-title") == "Inside chip 5"
    assert visitor.each(".gate", "+it.matches('.on')") == values[circuit.first_gate :]
    assert dict(visitor.each(".result", "[it.textContent, +it.matches('.on')]")) == outputs
    places = visitor.each(".gate path", "['e', 'f'].map(k => it.transform.baseVal[0].matrix[k])")
    levels = circuit.levels[circuit.first_gate :]
    across, down = (
        [level for _, level in sorted(zip(axis, levels, strict=True))]
        for axis in zip(*places, strict=True)
    )
    assert sorted(levels) in (across, down)

    visitor.page.locator(".gate").last.hover(force=True)
    assert visitor.text("gate-readout").startswith(f"n{circuit.size} = ")

    visitor.page.get_by_text("Every gate, as text").click()
    visitor.page.wait_for_selector("#gate-list p")
    lines = visitor.each("#gate-list p", "it.textContent")
    shown = {line.split()[0]: int(line.split("→ ")[1][0]) for line in lines}
    assert len(shown) == len(values) - 1
    for line in lines[len(BOARD_INPUTS) :]:
        gate, formula = re.match(r"(\w+) = (.*) →", line).groups()
        assert eval(f"({formula.replace(' xor ', ') != (')})", dict(shown)) == shown[gate]


def test_the_machine_can_be_kept_from_giving_moves_away(visit):
    visitor = visit()
    visitor.page.get_by_label("Run on my turn").uncheck()
    assert visitor.each("#ring .on, #gates .on", "1") == []
    visitor.type(1)
    assert visitor.text("verdict").endswith("last turn, the good move is 5.")
