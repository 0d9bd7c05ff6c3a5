"""What passes between the stages: tokens, vocabularies, counts, tables and answers."""
