"""How often groups use words: rates, and key words."""
