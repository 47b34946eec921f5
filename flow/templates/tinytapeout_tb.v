// Gives test.py the project's pins, and powers the netlist in a gate-level run.

`timescale 1ns / 1ps

module tb;
  reg        clk, rst_n, ena;
  reg  [7:0] ui_in, uio_in;
  wire [7:0] uo_out, uio_out, uio_oe;
`ifdef GL_TEST
  supply1 power;
  supply0 ground;
`endif

  tt_um_tttchip project (
`ifdef GL_TEST
    .VPWR(power), .VGND(ground),
`endif
    .clk(clk), .rst_n(rst_n), .ena(ena), .ui_in(ui_in), .uo_out(uo_out),
    .uio_in(uio_in), .uio_out(uio_out), .uio_oe(uio_oe)
  );
endmodule
