// A clocked player that looks two moves ahead, one reply a clock.
//
//   tttchip check examples/lookahead.v --clock clk --reset rst_n --start start --done done \
//       --number move --first 0 --never-loses
//
// It can't be beaten, but lets some slow wins slip: leave out --never-loses to see them.
module lookahead (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       start,  // high for one clock; the board is then held until `done`
    input  wire [8:0] x,      // the marks of the player to move; bit j is cell j + 1
    input  wire [8:0] o,      // the opponent's
    output wire [3:0] move,   // 0 to 8
    output reg        done
);
  // The cells in the order in which they are tried: the middle, the corners, the sides.
  localparam [35:0] ORDER = 36'h7531_8620_4;

  reg busy;
  reg [3:0] rank;   // the place of `move` in ORDER
  reg [8:0] reply;  // the opponent's answer that is being looked at, one-hot
  reg [8:0] tried;  // the moves that were passed over

  assign move = ORDER[4*rank+:4];

  wire [8:0] empty = ~(x | o);
  wire [8:0] mark = 9'd1 << move;
  wire [8:0] left = empty & ~mark & ~reply;

  wire [8:0] wins, losses, my_threats, their_threats;
  threats mine_now (.marks(x), .free(empty), .cells(wins));
  threats theirs_now (.marks(o), .free(empty), .cells(losses));
  threats mine_then (.marks(x | mark), .free(left), .cells(my_threats));
  threats theirs_then (.marks(o | reply), .free(left), .cells(their_threats));

  // A win comes first, and then a block. Otherwise a move must leave no fork.
  wire [8:0] allowed = |wins ? wins : |losses ? losses : empty;
  wire forced = |wins || |losses;
  wire forked = |(reply & empty & ~mark) && !my_threats && |(their_threats & their_threats - 9'd1);
  wire is_last = !(allowed & ~tried & ~mark);
  wire accepted = |(mark & allowed) && (forced || is_last || reply[8] && !forked);

  always @(posedge clk or negedge rst_n)
    if (!rst_n) {busy, done} <= 2'b00;
    else if (start) {busy, done} <= 2'b10;
    else if (busy && accepted) {busy, done} <= 2'b01;

  always @(posedge clk)
    if (start) {rank, reply, tried} <= {4'd0, 9'd1, 9'd0};
    else if (busy && !accepted)
      if (forked || !(mark & allowed)) {rank, reply, tried} <= {rank + 4'd1, 9'd1, tried | mark};
      else reply <= reply << 1;
endmodule

// The free cells that make three in a row for `marks`.
module threats (
    input  wire [8:0] marks,
    input  wire [8:0] free,
    output wire [8:0] cells
);
  wire [8:0] m = marks;
  assign cells = free & {
    m[6] & m[7] | m[2] & m[5] | m[0] & m[4],
    m[6] & m[8] | m[1] & m[4],
    m[7] & m[8] | m[0] & m[3] | m[2] & m[4],
    m[3] & m[4] | m[2] & m[8],
    m[3] & m[5] | m[1] & m[7] | m[0] & m[8] | m[2] & m[6],
    m[4] & m[5] | m[0] & m[6],
    m[0] & m[1] | m[5] & m[8] | m[4] & m[6],
    m[0] & m[2] | m[4] & m[7],
    m[1] & m[2] | m[3] & m[6] | m[4] & m[8]
  };
endmodule
