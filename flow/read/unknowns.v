// A map for Yosys's `techmap`, run once before the usual one.
//
// The usual map picks some value where Verilog says x. Here each such cell stays as it is, and its
// output passes through a marker: Y is A, but is unknown while S is 1. A marker is no gate.

(* techmap_celltype = "$div $mod $divfloor $modfloor" *)
module division (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;

  wire [Y_WIDTH-1:0] value;
  wire by_zero = !B;
  (* techmap_chtype = _TECHMAP_CELLTYPE_ *)
  _TECHMAP_PLACEHOLDER_ #(
      .A_SIGNED(A_SIGNED), .B_SIGNED(B_SIGNED),
      .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH)
  ) _TECHMAP_REPLACE_ (.A(A), .B(B), .Y(value));

  genvar i;
  for (i = 0; i < Y_WIDTH; i = i + 1) \$__BY_ZERO_ marker (.A(value[i]), .S(by_zero), .Y(Y[i]));
endmodule

(* techmap_celltype = "$shiftx" *)
module selection (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter [A_WIDTH-1:0] _TECHMAP_CONSTMSK_A_ = 0, _TECHMAP_CONSTVAL_A_ = 0;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;

  wire [A_WIDTH-1:0] defined;
  wire [Y_WIDTH-1:0] value, found;
  \$shiftx #(
      .A_SIGNED(A_SIGNED), .B_SIGNED(B_SIGNED),
      .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH)
  ) _TECHMAP_REPLACE_ (.A(A), .B(B), .Y(value));
  \$shift #(
      .A_SIGNED(0), .B_SIGNED(B_SIGNED),
      .A_WIDTH(A_WIDTH), .B_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH)
  ) alongside (.A(defined), .B(B), .Y(found));

  genvar i;
  for (i = 0; i < A_WIDTH; i = i + 1)
    assign defined[i] = !_TECHMAP_CONSTMSK_A_[i] || (^_TECHMAP_CONSTVAL_A_[i]) !== 1'bx;
  for (i = 0; i < Y_WIDTH; i = i + 1) \$__NO_ENTRY_ marker (.A(value[i]), .S(!found[i]), .Y(Y[i]));
endmodule

(* techmap_celltype = "$mem_v2" *)
module array (
    RD_CLK, RD_EN, RD_ARST, RD_SRST, RD_ADDR, RD_DATA, WR_CLK, WR_EN, WR_ADDR, WR_DATA
);
  parameter MEMID = "", SIZE = 1, OFFSET = 0, ABITS = 1, WIDTH = 1, INIT = 1'bx;
  parameter RD_PORTS = 1, RD_CLK_ENABLE = 0, RD_CLK_POLARITY = 0, RD_TRANSPARENCY_MASK = 0;
  parameter RD_COLLISION_X_MASK = 0, RD_WIDE_CONTINUATION = 0, RD_CE_OVER_SRST = 0;
  parameter RD_ARST_VALUE = 0, RD_SRST_VALUE = 0, RD_INIT_VALUE = 0;
  parameter WR_PORTS = 1, WR_CLK_ENABLE = 0, WR_CLK_POLARITY = 0, WR_PRIORITY_MASK = 0;
  parameter WR_WIDE_CONTINUATION = 0;
  input [RD_PORTS-1:0] RD_CLK, RD_EN, RD_ARST, RD_SRST;
  input [RD_PORTS*ABITS-1:0] RD_ADDR;
  output [RD_PORTS*WIDTH-1:0] RD_DATA;
  input [WR_PORTS-1:0] WR_CLK;
  input [WR_PORTS*WIDTH-1:0] WR_EN, WR_DATA;
  input [WR_PORTS*ABITS-1:0] WR_ADDR;

  // Only an instance of Yosys's own cell has a clocked read port, whose address is not of this clock.
  wire _TECHMAP_FAIL_ = RD_CLK_ENABLE != 0;

  localparam WRITTEN = WR_PORTS > 0;  // a port of no bits is spelled as no copies
  wire [RD_PORTS*WIDTH-1:0] value;
  \$mem_v2 #(
      .MEMID(MEMID), .SIZE(SIZE), .OFFSET(OFFSET), .ABITS(ABITS), .WIDTH(WIDTH), .INIT(INIT),
      .RD_PORTS(RD_PORTS), .RD_CLK_ENABLE(RD_CLK_ENABLE), .RD_CLK_POLARITY(RD_CLK_POLARITY),
      .RD_TRANSPARENCY_MASK(RD_TRANSPARENCY_MASK), .RD_COLLISION_X_MASK(RD_COLLISION_X_MASK),
      .RD_WIDE_CONTINUATION(RD_WIDE_CONTINUATION), .RD_CE_OVER_SRST(RD_CE_OVER_SRST),
      .RD_ARST_VALUE(RD_ARST_VALUE), .RD_SRST_VALUE(RD_SRST_VALUE), .RD_INIT_VALUE(RD_INIT_VALUE),
      .WR_PORTS(WR_PORTS), .WR_CLK_ENABLE(WR_CLK_ENABLE), .WR_CLK_POLARITY(WR_CLK_POLARITY),
      .WR_PRIORITY_MASK(WR_PRIORITY_MASK), .WR_WIDE_CONTINUATION(WR_WIDE_CONTINUATION)
  ) _TECHMAP_REPLACE_ (
      .RD_CLK(RD_CLK), .RD_EN(RD_EN), .RD_ARST(RD_ARST), .RD_SRST(RD_SRST),
      .RD_ADDR(RD_ADDR), .RD_DATA(value),
      .WR_CLK({WRITTEN{WR_CLK}}), .WR_EN({WRITTEN{WR_EN}}),
      .WR_ADDR({WRITTEN{WR_ADDR}}), .WR_DATA({WRITTEN{WR_DATA}})
  );

  genvar port, i;
  for (port = 0; port < RD_PORTS; port = port + 1) begin : read
    // An address below the first wraps around to a large number.
    wire [31:0] word = RD_ADDR[port*ABITS+:ABITS] - OFFSET;
    wire outside = OFFSET >= 0 && word >= SIZE;
    for (i = port * WIDTH; i < (port + 1) * WIDTH; i = i + 1)
      \$__NO_ENTRY_ marker (.A(value[i]), .S(outside), .Y(RD_DATA[i]));
  end
endmodule
