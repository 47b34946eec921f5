"""The `tttchip` command: arguments in, text out."""
