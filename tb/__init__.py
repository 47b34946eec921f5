"""cocotb benches for the exported Verilog."""
