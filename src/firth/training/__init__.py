"""How counts become a model. `method` lists the steps, and `defaults` chooses their settings."""
