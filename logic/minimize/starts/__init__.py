"""Correct but large circuits to start from."""
