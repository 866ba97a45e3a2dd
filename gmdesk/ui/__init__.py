"""The window."""

import builtins

# PySide6 hooks every later import to look for `__feature__` switches, which gmdesk never uses.
# The hook reads each module's source, which costs start-up some 60 ms.
_plain_import = builtins.__import__
import PySide6.QtCore  # noqa: E402, F401

builtins.__import__ = _plain_import
