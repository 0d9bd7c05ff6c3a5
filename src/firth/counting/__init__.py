"""Count: from tokens to co-occurrence counts."""
