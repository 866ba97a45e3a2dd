"""What a campaign saves."""
