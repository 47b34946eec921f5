// A Yosys techmap that makes each ttt_lut4 one LUT of the family that is defined as a macro.

module ttt_lut4 #(parameter [15:0] TABLE = 0) (input [3:0] a, output y);
`ifdef ice40
  SB_LUT4 #(.LUT_INIT(TABLE)) _TECHMAP_REPLACE_ (.O(y), .I0(a[0]), .I1(a[1]), .I2(a[2]), .I3(a[3]));
`elsif ecp5
  LUT4 #(.INIT(TABLE)) _TECHMAP_REPLACE_ (.Z(y), .A(a[0]), .B(a[1]), .C(a[2]), .D(a[3]));
`elsif gowin
  LUT4 #(.INIT(TABLE)) _TECHMAP_REPLACE_ (.F(y), .I0(a[0]), .I1(a[1]), .I2(a[2]), .I3(a[3]));
`endif
endmodule
