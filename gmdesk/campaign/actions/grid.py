"""Positions on the optional grid."""

from gmdesk.core.actions import Action

ACTIONS: tuple[Action, ...] = ()
