"""Stripped Down, after "My Stripped Down Tabletop System" from the Hylianux blog."""
