// Two players face each other: the reply of each is the move of the other.
//
//   tttchip export --out build/verilog
//   iverilog -o build/self_play examples/integration/self_play.v build/verilog/ttt_player.v
//   vvp build/self_play

module self_play;
  localparam GAMES = 20;
  localparam [1:0] EASY = 0, PERFECT = 2;
  localparam [1:0] PLAYING = 0, MACHINE_WON = 1, PERSON_WON = 2, DRAW = 3;

  reg clk = 0, rst = 1, new_game = 0, expert_first = 0;
  always #5 clk = ~clk;

  wire [3:0] expert_cell, novice_cell;
  wire       expert_valid, expert_ready, novice_valid, novice_ready;
  wire [1:0] result;

  ttt_player expert (
    .clk(clk), .rst(rst), .new_game(new_game), .machine_first(expert_first), .level(PERFECT),
    .move_payload(novice_cell), .move_valid(novice_valid), .move_ready(novice_ready),
    .reply_payload(expert_cell), .reply_valid(expert_valid), .reply_ready(expert_ready),
    .result(result), .refused(), .person(), .machine(), .hint()
  );

  ttt_player novice (
    .clk(clk), .rst(rst), .new_game(new_game), .machine_first(~expert_first), .level(EASY),
    .move_payload(expert_cell), .move_valid(expert_valid), .move_ready(expert_ready),
    .reply_payload(novice_cell), .reply_valid(novice_valid), .reply_ready(novice_ready),
    .result(), .refused(), .person(), .machine(), .hint()
  );

  integer won = 0, drawn = 0, lost = 0;
  initial begin
    @(posedge clk) rst <= 0;
    repeat (GAMES) begin
      @(posedge clk) {new_game, expert_first} <= {1'b1, ~expert_first};
      @(posedge clk) new_game <= 0;
      @(posedge clk);
      while (result == PLAYING) @(posedge clk);
      case (result)
        MACHINE_WON: won = won + 1;
        PERSON_WON:  lost = lost + 1;
        DRAW:        drawn = drawn + 1;
      endcase
    end
    $display("perfect against easy: %0d won, %0d drawn, %0d lost", won, drawn, lost);
    $finish;
  end
endmodule
