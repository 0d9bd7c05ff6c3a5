"""A corpus as a study sees it: its documents' groups and covariates, and its uses as vectors."""
