"""What a Stripped Down campaign saves."""
