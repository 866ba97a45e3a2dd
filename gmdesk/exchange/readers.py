"""The readers of sources that are no list of entries."""

from gmdesk.exchange.source import Reader

# A source goes to the first that recognises it. With `--as`, only that kind's are asked, and the
# last of them takes whatever the others leave.
READERS: tuple[Reader, ...] = ()
