"""Other games' entries: each form becomes labelled fields, which are converted in one place."""
