// ttt_player on Tiny Tapeout's pins, for switches and buttons. docs/info.md describes them.
// SPDX-License-Identifier: MIT

`default_nettype none

module tt_um_tttchip (
  input  wire [7:0] ui_in,
  output wire [7:0] uo_out,
  input  wire [7:0] uio_in,
  output wire [7:0] uio_out,
  output wire [7:0] uio_oe,
  input  wire       ena,
  input  wire       clk,
  input  wire       rst_n
);
  // The switches are set before a button is pressed, so only the buttons need synchronizers.
  wire [3:0] chosen = ui_in[3:0];
  reg  [2:0] play;
  reg  [1:0] new_game;
  always @(posedge clk) begin
    play     <= {play[1:0], ui_in[4]};
    new_game <= {new_game[0], ui_in[5]};
  end

  // A press acts at its first edge. Until play has been low for 2^16 clocks (6.6 ms at 10 MHz),
  // another edge is a bounce, unless it names another cell: so a program need not wait that long.
  reg  [16:0] low_clocks;
  reg  [3:0]  last_chosen;
  wire        at_rest = low_clocks[16];
  wire        pressed = play[1] & ~play[2] & (at_rest | chosen != last_chosen);
  always @(posedge clk)
    if (~rst_n | new_game[1]) begin
      low_clocks  <= 17'h10000;
      last_chosen <= 4'd0;
    end else if (play[1]) begin
      low_clocks  <= 17'd0;
      last_chosen <= chosen;
    end else if (~at_rest) begin
      low_clocks  <= low_clocks + 17'd1;
    end

  reg        move_valid, was_refused;
  reg  [3:0] last_reply;
  wire       move_ready, reply_valid, refused;
  wire [3:0] reply;
  wire [8:0] person, machine, hint;
  wire [1:0] result;

  ttt_player player (
    .clk(clk), .rst(~rst_n),
    .new_game(new_game[1]), .machine_first(uio_in[0]), .level(ui_in[7:6]),
    .move_payload(last_chosen), .move_valid(move_valid), .move_ready(move_ready), .refused(refused),
    .reply_payload(reply), .reply_valid(reply_valid), .reply_ready(1'b1),
    .person(person), .machine(machine), .result(result), .hint(hint)
  );

  always @(posedge clk)
    if (~rst_n | new_game[1]) begin
      move_valid  <= 1'b0;
      was_refused <= 1'b0;
      last_reply  <= 4'd0;
    end else begin
      if (move_ready) move_valid <= 1'b0;
      if (refused) was_refused <= 1'b1;
      if (reply_valid) last_reply <= reply;
      if (pressed) begin
        move_valid  <= 1'b1;
        was_refused <= 1'b0;
      end
    end

  wire [8:0] chosen_mask = 9'd1 << (chosen - 4'd1);

  assign uo_out  = {result, was_refused, move_ready, last_reply};
  assign uio_out = {4'd0, |(hint & chosen_mask), |(machine & chosen_mask),
                    |(person & chosen_mask), 1'b0};
  assign uio_oe  = 8'b0000_1110;

  wire unused = &{ena, uio_in[7:1]};
endmodule

`default_nettype wire
