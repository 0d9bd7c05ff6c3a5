"""What several covariates do to the use of a word."""
