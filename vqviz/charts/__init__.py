"""Plotly charts. Each has titled axes, a sentence on how to read it, and its numbers as CSV."""
