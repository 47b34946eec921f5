"""Reading other people's Verilog, through Yosys."""
