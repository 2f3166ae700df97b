"""Comparisons, sweeps and the papers' tables, as plain data."""
