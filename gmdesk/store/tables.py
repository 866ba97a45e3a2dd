"""The tables of a campaign file."""

from sqlmodel import Field, SQLModel


class CampaignRow(SQLModel, table=True):
    """The one row that says which campaign this is, and what the other tables should hold."""

    __tablename__ = "campaign"
    game: str = Field(primary_key=True)
    identity: str  # stays for good, so that backups follow the campaign
    revision: str  # new with each write, so that another program's version of the file shows
    records: int = 0  # how many there are, so that a vanished one shows
    first_step: int = 1
    current_step: int = 0  # the one that Undo takes back; those after it are undone
    last_step: int = 0
    checksum: int = 0


class RecordRow(SQLModel, table=True):
    __tablename__ = "record"
    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    name: str
    position: int
    checksum: int
    body: str  # JSON, which the game validates


class StepRow(SQLModel, table=True):
    __tablename__ = "history"
    number: int = Field(primary_key=True)
    label: str
    checksum: int
    changes: bytes  # what the step did to each record, as compressed JSON


class PictureRow(SQLModel, table=True):
    """A picture. These rows are in the file alone, and never in its copy in memory."""

    __tablename__ = "picture"
    number: int = Field(primary_key=True)
    id: str = Field(index=True)  # the content's SHA-256; a sound row may follow a damaged one
    content: bytes
