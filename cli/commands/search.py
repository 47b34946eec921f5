"""`tttchip search`: the classic searches, on tic-tac-toe, on a written tree and on the 8-puzzle."""

from typing import BinaryIO

import click

from tttchip.cli.output import json_option, plain_table, print_json, results, to_move_option
from tttchip.solver.notation import draw_board, parse_board
from tttchip.solver.search.astar import astar
from tttchip.solver.search.compare import side_by_side
from tttchip.solver.search.minimax import worker_pool
from tttchip.solver.search.puzzle import HEURISTICS, parse_puzzle, show
from tttchip.solver.search.tree import ALGORITHMS, draw_tree, read_tree, search_tree

# A board or a puzzle may begin with a dash.
_DASHES_ALLOWED = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


@click.group()
def search() -> None:
    """Run the textbook searches on a board, a tree or an 8-puzzle."""


@search.command(context_settings=_DASHES_ALLOWED)
@click.argument("text", metavar="[BOARD]", default=".../.../...")
@to_move_option
@click.option(
    "--jobs",
    type=click.IntRange(1, 9),
    help="Processes for the parallel search.  [default: one for each core]",
)
@json_option
def game(text: str, to_move: str | None, jobs: int | None, as_json: bool) -> None:
    """Every game search side by side, on a BOARD like xo./.../... or on the empty one."""
    board, mover = parse_board(text, to_move)
    with worker_pool(jobs) as pool:
        rows = side_by_side(board, pool)
    if as_json:
        searches = [
            {"name": name, **answer._asdict(), "seconds": seconds} for name, answer, seconds in rows
        ]
        print_json({"to_move": mover, "searches": searches})
        return
    table = plain_table(text=("search", "value", "moves", "note"), figures=("nodes", "ms"))
    for name, (value, moves, nodes, note), seconds in rows:
        table.add_row(
            name,
            value,
            "".join(map(str, moves)),
            note,
            "" if nodes is None else f"{nodes:,}",
            f"{1000 * seconds:,.1f}",
        )
    results.print(f"{draw_board(board, mover=mover)}\n\n{mover} to move\n")
    results.print(table)


@search.command()
@click.argument("file", type=click.File("rb"))
@click.option("--algorithm", type=click.Choice(ALGORITHMS), default="alphabeta", show_default=True)
@json_option
def tree(file: BinaryIO, algorithm: str, as_json: bool) -> None:
    """Search a tree of nested JSON lists with numbers for leaves. FILE may be - for stdin.

    The root maximizes, levels alternate, and the leaves are named A, B, C... from the left.
    """
    root = read_tree(file)
    trace = search_tree(root, algorithm)
    leaves = {"evaluated": trace.evaluated, "skipped": trace.skipped}
    if algorithm == "sss":
        leaves |= {"solved": trace.evaluated, "purged": trace.purged}
    if as_json:
        print_json({"algorithm": algorithm, "value": trace.value, "moves": trace.moves, **leaves})
        return
    if algorithm == "sss":
        del leaves["evaluated"]  # SSS* solves a leaf by evaluating it
    click.echo(f"{draw_tree(root, trace.evaluated)}\n")
    click.echo(f"{'value':<10} {trace.value}")
    for label, items in {"best moves": trace.moves, **leaves}.items():
        click.echo(f"{label:<10} {' '.join(map(str, items)) or 'none'}")


@search.command(context_settings=_DASHES_ALLOWED)
@click.argument("text", metavar="STATE")
@click.option(
    "--heuristic", type=click.Choice(list(HEURISTICS)), default="manhattan", show_default=True
)
@click.option("--compare", is_flag=True, help="Also solve it with every heuristic.")
@json_option
def puzzle(text: str, heuristic: str, compare: bool, as_json: bool) -> None:
    """Solve an 8-puzzle like 724/5_6/831 by A*. The goal is _12/345/678."""
    state = parse_puzzle(text)
    names = HEURISTICS if compare else [heuristic]
    solutions = {name: astar(state, HEURISTICS[name]) for name in names}
    if as_json:
        facts = {
            name: {"heuristic": name, "length": len(found.moves), **found._asdict()}
            | {"branching_factor": found.branching_factor}
            for name, found in solutions.items()
        }
        print_json(facts[heuristic] | ({"compared": list(facts.values())} if compare else {}))
        return
    table = plain_table(text=("heuristic",), figures=("estimate", "moves", "nodes", "b*"))
    for name, found in solutions.items():
        factor = f"{found.branching_factor:.2f}" if found.branching_factor else ""
        table.add_row(name, str(found.estimate), str(len(found.moves)), f"{found.nodes:,}", factor)
    moves = " ".join(solutions[heuristic].moves)
    heading = f"From {show(state)}, the blank goes: {moves}" if moves else "That is the goal."
    click.echo(f"{click.wrap_text(heading)}\n")
    results.print(table)
