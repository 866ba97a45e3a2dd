"""The readers of sources that are no list of entries."""

from gmdesk.exchange.maps.universal_vtt import UNIVERSAL_VTT
from gmdesk.exchange.maps.watabou import WATABOU
from gmdesk.exchange.notes_in import NOTES
from gmdesk.exchange.pictures import PICTURE_HANDOUT, PICTURE_MAP
from gmdesk.exchange.random_tables import TABLES
from gmdesk.exchange.source import Reader

# A source goes to the first that recognises it. With `--as`, only that kind's are asked, and the
# last of them takes whatever the others leave.
READERS: tuple[Reader, ...] = (
    UNIVERSAL_VTT,
    WATABOU,
    PICTURE_HANDOUT,
    PICTURE_MAP,
    NOTES,
    TABLES,
)
