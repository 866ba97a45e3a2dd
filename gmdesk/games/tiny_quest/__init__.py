"""Tiny Quest, by qwertyu63, after EdOWars's hack of UltraMicrolite20."""
