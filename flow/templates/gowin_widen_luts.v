// A Yosys techmap that makes every Gowin LUT a LUT4, which is what it is on the chip.
// nextpnr 0.11 has no delays for LUT1 to LUT3, and leaves out each path that passes one.

module LUT1 #(parameter [1:0] INIT = 0) (output F, input I0);
  LUT4 #(.INIT({8{INIT}})) _TECHMAP_REPLACE_ (.F(F), .I0(I0));
endmodule

module LUT2 #(parameter [3:0] INIT = 0) (output F, input I0, I1);
  LUT4 #(.INIT({4{INIT}})) _TECHMAP_REPLACE_ (.F(F), .I0(I0), .I1(I1));
endmodule

module LUT3 #(parameter [7:0] INIT = 0) (output F, input I0, I1, I2);
  LUT4 #(.INIT({2{INIT}})) _TECHMAP_REPLACE_ (.F(F), .I0(I0), .I1(I1), .I2(I2));
endmodule
