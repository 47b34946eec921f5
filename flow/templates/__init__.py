"""Files that `tttchip export` copies or fills in."""
