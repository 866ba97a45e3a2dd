"""The tables of a campaign file."""

from sqlmodel import Field, SQLModel

APPLICATION_ID = 0x474D444B  # "GMDK"
FORMAT_VERSION = 1


class CampaignRow(SQLModel, table=True):
    """There is one."""

    __tablename__ = "campaign"
    game: str = Field(primary_key=True)
    revision: str  # new with each write, so that another program's version of the file shows


class RecordRow(SQLModel, table=True):
    __tablename__ = "record"
    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    name: str
    position: int
    body: str  # JSON, which the game validates


class StepRow(SQLModel, table=True):
    __tablename__ = "history"
    number: int = Field(primary_key=True)
    label: str
    undone: bool = False
    changes: bytes  # each record before and after, as compressed JSON


# Queries name the tables, not the classes, which spares them the slower mapping layer.
CAMPAIGN, RECORDS, STEPS = (
    SQLModel.metadata.tables[name] for name in ("campaign", "record", "history")
)
