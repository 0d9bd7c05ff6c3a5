"""How far words lean along an axis in each group."""
