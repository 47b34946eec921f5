"""Amaranth components, and the record circuits that they are built from."""
