"""The one kind of error that a GM can mend. Anything else that is raised is a bug."""


class UserError(Exception):
    """A mistake that the GM can mend. Its message is one plain sentence that names the cause."""
