"""What a Tiny Quest campaign saves."""
