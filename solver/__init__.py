"""Tic-tac-toe in software: boards, symmetries, the oracle, players and searches."""
