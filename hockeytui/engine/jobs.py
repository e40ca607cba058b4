"""What the app can ask of the engine, and what it hears back. Both cross between processes as JSON."""

from msgspec import Struct


class _Tagged(Struct, tag=True, frozen=True):
    pass


class FitJob(_Tagged, frozen=True):
    season_id: int
    steps: tuple[str, ...]
    changes: dict[str, str] = {}
    force: bool = False


class ImportJob(_Tagged, frozen=True):
    path: str
    league: str | None = None
    season: str | None = None
    replace: bool = False


class FetchJob(_Tagged, frozen=True):
    season: str
    team: str | None = None
    playoffs: bool = False


class RemoveJob(_Tagged, frozen=True):
    season_id: int


class UpgradeJob(_Tagged, frozen=True):
    pass


class DemoJob(_Tagged, frozen=True):
    pass


class Progressed(_Tagged, frozen=True):
    stage: str
    done: int
    total: int


class Objective(_Tagged, frozen=True):
    value: float | None  # JSON has no NaN


class Published(_Tagged, frozen=True):
    step: str


class Finished(_Tagged, frozen=True):
    summary: list[str] = []
    warnings: list[str] = []
    unsupported: dict[str, str] = {}  # step -> why these games cannot support it


class Failed(_Tagged, frozen=True):
    message: str
    details: str = ""  # a traceback, if it was a bug


Job = FitJob | ImportJob | FetchJob | RemoveJob | UpgradeJob | DemoJob
Message = Progressed | Objective | Published | Finished | Failed
