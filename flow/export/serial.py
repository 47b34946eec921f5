"""`ttt_serial.v`: the serial game for any flow, with its two rates as Verilog parameters."""

from tttchip.flow.export.player import PlayerByName, heading
from tttchip.flow.export.rtl import Parameters, write_module
from tttchip.hdl.console.game import PAUSE_FRAMES, SerialGame
from tttchip.hdl.console.uart import BAUD_TOLERANCE, DEFAULT_BAUD, FRAME_BITS, MIN_DIVISOR

SERIAL_MODULE = "ttt_serial"

_CLOCK_HZ = 12_000_000

_NOTE = f"""\
Tic-tac-toe on a serial line: 8 data bits, no parity, 1 stop bit. It needs ttt_player.v.

  CLOCK_HZ, BAUD   the rates of clk and of the line. A bit must take at least {MIN_DIVISOR}
                   clocks, and be within {BAUD_TOLERANCE:.0%} of a whole number of them
  clk, rst         rising edge; synchronous reset, active high, needed for one clock at power-up
  rx, tx           from and to the terminal; rx is synchronized here
  leds             active high: bit 0 the machine won, bit 1 the person won, both a draw

It prints its keys after a reset, and whenever Enter is pressed."""

_TITLES = {
    "": "The conversation: wait for a key, pass it to the player, and say what happened.",
    "receiver": "The receiver: each byte, in the middle of its stop bit. Glitches are ignored.",
    "keyboard": "The keyboard: bytes become keys, and a queue holds them. Codes 1 to 9 are moves.",
    "player": "The opponent.",
    "printer": "The printer: spells out a message. A byte from 8'h80 up stands for a field, "
    "and its low half is a cell.",
    "transmitter": "The transmitter.",
}

_DERIVED = f"""\
function integer bits_for(input integer number);
  for (bits_for = 1; (number >> bits_for) != 0; bits_for = bits_for + 1) begin end
endfunction

localparam integer DIVISOR = (CLOCK_HZ + BAUD / 2) / BAUD;  // clocks per bit
localparam integer WHOLE_BIT = DIVISOR - 1;
localparam integer HALF_BIT = DIVISOR / 2 - 1;
localparam integer TIMER_WIDTH = bits_for(WHOLE_BIT);
// Bytes that are fewer clocks apart than this were sent as one burst.
localparam integer PAUSE = {PAUSE_FRAMES * FRAME_BITS} * DIVISOR;
localparam integer PAUSE_WIDTH = bits_for(PAUSE);

// Verilog-2001 has no $error, so rates that would not work ask for a module that does not exist.
localparam integer EXCESS = CLOCK_HZ - DIVISOR * BAUD;
localparam integer ALLOWED = DIVISOR * BAUD / {round(1 / BAUD_TOLERANCE)};
generate
  if (DIVISOR < {MIN_DIVISOR} || EXCESS > ALLOWED || -EXCESS > ALLOWED) begin : bad_rates
    this_CLOCK_HZ_cannot_make_this_BAUD stop ();
  end
endgenerate
"""

_VALUES = {
    "receiver_whole_bit": "WHOLE_BIT[TIMER_WIDTH-1:0]",
    "receiver_half_bit": "HALF_BIT[TIMER_WIDTH-1:0]",
    "transmitter_whole_bit": "WHOLE_BIT[TIMER_WIDTH-1:0]",
    "keyboard_pause": "PAUSE[PAUSE_WIDTH-1:0]",
}
_WIDTHS = {
    name: "PAUSE_WIDTH" if name.startswith("keyboard") else "TIMER_WIDTH"
    for name in (*_VALUES, "receiver_timer", "transmitter_timer", "keyboard_burst_timer")
}


def serial_sources() -> dict[str, str]:
    """`ttt_serial.v`, which needs `ttt_player.v` beside it."""
    game = SerialGame(round(_CLOCK_HZ / DEFAULT_BAUD), PlayerByName())
    defaults = {"CLOCK_HZ": _CLOCK_HZ, "BAUD": DEFAULT_BAUD}
    module = write_module(
        game, SERIAL_MODULE, _TITLES, Parameters(defaults, _DERIVED, _WIDTHS, _VALUES)
    )
    return {f"{SERIAL_MODULE}.v": heading(_NOTE) + module}
