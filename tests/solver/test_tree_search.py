import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tttchip.solver.errors import GameError
from tttchip.solver.search import tree
from tttchip.solver.search.tree import draw_tree, make_tree, read_tree, search_tree

EXAMPLE = [[[5, 0], [4, 9]], [[3, 8], [6, 7]], [[2, 1]]]

# Few different numbers, so that ties are common.
trees = st.recursive(
    st.integers(0, 5), lambda inner: st.lists(inner, min_size=1, max_size=4), max_leaves=60
)


def test_the_example():
    root = make_tree(EXAMPLE)
    assert search_tree(root, "sss") == (7, (2,), list("ABEFIJGH"), list("CD"), list("EGABIJ"))
    assert search_tree(root, "alphabeta") == (7, (2,), list("ABCDEFGHIJ"), [], [])


@settings(max_examples=400)
@given(trees)
def test_searches_agree_and_sss_evaluates_no_leaf_that_alphabeta_skips(nested):
    full, pruned, best_first = (search_tree(make_tree(nested), name) for name in tree.ALGORITHMS)
    assert full.value == pruned.value == best_first.value
    assert full.moves[:1] == pruned.moves == best_first.moves
    assert not full.skipped
    assert set(best_first.evaluated) <= set(pruned.evaluated)
    root_line = draw_tree(make_tree(nested), best_first.evaluated).splitlines()[0]
    assert root_line.split()[1:] == ["=", str(full.value)]


def test_drawing_shows_bounds_and_skipped_leaves():
    root = make_tree([[3, 5], [2, [9, 1]]])
    assert draw_tree(root, search_tree(root, "alphabeta").evaluated).splitlines() == [
        "max = 3",
        "|-- min = 3",
        "|   |-- A = 3",
        "|   `-- B = 5",
        "`-- min <= 2",
        "    |-- C = 2",
        "    `-- max unknown",
        "        |-- D (9) never looked at",
        "        `-- E (1) never looked at",
    ]


def test_leaf_names_go_on_past_z():
    names = [leaf.name for leaf in make_tree([0] * 703).leaves()]
    assert (names[25], names[26], names[701], names[702]) == ("Z", "AA", "ZZ", "AAA")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(encoding):
    data = json.dumps(EXAMPLE, indent="\t").replace("\n", "\r\n").encode(encoding)
    assert search_tree(read_tree(io.BytesIO(data)), "minimax").value == 7


@pytest.mark.parametrize("algorithm", tree.ALGORITHMS)
def test_trees_at_the_limits(algorithm):
    deep = b"[" * tree.MAX_DEPTH + b"1.5" + b"]" * tree.MAX_DEPTH
    assert search_tree(read_tree(io.BytesIO(deep)), algorithm).value == 1.5
    assert search_tree(make_tree(list(range(tree.MAX_LEAVES))), algorithm).value == 4999


BAD_TREES = {
    "not JSON: Expecting value at line 1, column 1": b"",
    "not JSON.*line 2": b"[[1, 2],\n [3, 4]",
    r"tree\[1\] is \[\]": b"[1, []]",
    r'tree\[0\]\[1\] is "2"': b'[[1, "2"]]',
    "is true": b"[true]",
    "is NaN": b"[NaN]",
    "is Infinity": b"[1e999]",
    "tree is an object": b'{"a": 1}',
    "too many digits": b"9" * 5000,
    "not text": b"[\xff]",
    "more than 50 levels": b"[" * 51 + b"1" + b"]" * 51,
    "nested more than": b"[" * 500_000,
    "more than 5,000 leaves": json.dumps([0] * 5001).encode(),
    "larger than 1,048,576 bytes": b" " * (tree.MAX_BYTES + 1),
}


@pytest.mark.parametrize("cause", BAD_TREES)
def test_bad_trees_are_refused(cause):
    with pytest.raises(GameError, match=cause):
        read_tree(io.BytesIO(BAD_TREES[cause]))
