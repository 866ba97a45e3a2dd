from pathlib import Path

from msgspec.structs import replace

DATA = Path(__file__).parents[1] / "data"


def unplaced(records):
    return [replace(record, id="", order=0, imported_as="") for record in records]


def causes(plan):
    return [str(problem) for problem in plan.problems]
