"""Circuits as pictures: a graph for Graphviz, and a schematic in SVG."""
