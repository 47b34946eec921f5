import pytest

from tttchip.flow.yosys import YosysError, YosysTimeoutError, run_yosys

MODULE = "module m(input a, output y); assign y = ~a; endmodule"


def test_files_go_in_and_new_ones_come_out(tmp_path):
    source = tmp_path / "my désign.v"
    source.write_text(MODULE)
    run = run_yosys("read_verilog in/m.v; write_blif m.blif", {"in/m.v": source})
    assert list(run.files) == ["m.blif"]
    assert ".model m" in run.text("m.blif")


def test_an_error_after_abc_is_not_lost():
    with pytest.raises(YosysError, match="No such command: nonsense"):
        run_yosys("read_verilog m.v; techmap; abc; nonsense", {"m.v": MODULE})


def test_an_error_has_its_place():
    with pytest.raises(YosysError, match=r"m\.v:2.*syntax error"):
        run_yosys("read_verilog m.v", {"m.v": "module m;\nassign = ;\nendmodule"})


def test_a_script_that_never_ends_is_stopped():
    endless = "module m; integer i; initial for (i = 0; i < 1; i = i) ; endmodule"
    with pytest.raises(YosysTimeoutError, match="stopped after 1 s"):
        run_yosys("read_verilog m.v", {"m.v": endless}, timeout=1)


def test_no_file_is_put_outside_the_scratch_folder():
    with pytest.raises(ValueError, match="outside"):
        run_yosys("", {"../m.v": MODULE})
