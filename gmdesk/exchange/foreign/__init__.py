"""Other games' entries: every container becomes labelled fields, which are converted in one place."""
