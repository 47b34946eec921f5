"""The game on a serial line: a UART, a keyboard and a printer around the player."""
