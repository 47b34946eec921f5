"""Driving Yosys and nextpnr: export, gate report, proofs and bitstreams."""
