"""Whatever was released still imports from where it did, and takes the arguments that it took."""

import importlib
import inspect
import re
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest

from tttchip import moved

LISTED = Path(__file__).with_name("released_names.txt").read_text()
RELEASED = dict(re.findall(r"^([\w.]+): (.*(?:\n .*)*)", LISTED, re.MULTILINE))


def complaint(module, entry):
    name, _, arguments = entry.removesuffix(")").partition("(")
    try:
        found = reduce(getattr, name.split("."), module)
    except AttributeError:
        return f"{name} is gone"
    if not arguments:
        return None
    positional, _, keywords = (re.findall(r"\w+", part) for part in arguments.partition("*"))
    signature = inspect.signature(found)
    now = [parameter for parameter in signature.parameters if parameter != "self"]
    needed = {n for n in now if signature.parameters[n].default is inspect.Parameter.empty}
    needed -= {n for n in now if str(signature.parameters[n]).startswith("*")}
    kept = now[: len(positional)] == positional and set(keywords) <= set(now)
    return None if kept and needed <= {*positional, *keywords} else f"{entry} now takes {now}"


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_module_keeps_its_names_and_their_arguments(path):
    module = importlib.import_module(f"tttchip.{path}")
    assert [found for entry in RELEASED[path].split() if (found := complaint(module, entry))] == []


def test_a_lost_name_or_argument_would_be_noticed():
    assert complaint(re, "no_such_name") and complaint(re, "escape(text)")
    assert complaint(re, "match(pattern)") and not complaint(re, "match(pattern,string)")


def test_an_old_path_gives_the_very_same_objects():
    script = """if True:
        from tttchip.flow.verilog import *
        from tttchip.logic import spec, specification
        from tttchip.flow.export import verilog
        assert spec.Specification is specification.Specification
        assert Design is verilog.VerilogModule and to_verilog is verilog.to_verilog
        assert not hasattr(spec, "nothing")
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_table_holds_only_released_paths():
    assert set(moved.MODULES) <= set(RELEASED)
