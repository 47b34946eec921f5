// Gives test.py the project's pins, and powers a gate-level netlist that has power ports.

`timescale 1ns / 1ps

module tb;
  reg        clk, rst_n, ena;
  reg  [7:0] ui_in, uio_in;
  wire [7:0] uo_out, uio_out, uio_oe;
`ifdef USE_POWER_PINS
  supply1 power;
  supply0 ground;
`endif

  tt_um_tttchip project (
`ifdef USE_POWER_PINS
    .VPWR(power), .VGND(ground),
`endif
    .clk(clk), .rst_n(rst_n), .ena(ena), .ui_in(ui_in), .uo_out(uo_out),
    .uio_in(uio_in), .uio_out(uio_out), .uio_oe(uio_oe)
  );
endmodule
