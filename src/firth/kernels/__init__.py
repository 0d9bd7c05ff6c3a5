"""Compiled loops. Only this package imports Numba.

A kernel is serial, releases the GIL and checks no bounds: its driver validates the arguments,
and an engine runs many calls side by side.
"""
