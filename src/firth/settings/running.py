"""Options that say how and where to run."""

from collections.abc import Callable
from typing import Any

from firth.errors import SettingError
from firth.settings.declaring import Kind, PathLike, Settings, setting


class Running(Settings, title="Where and how to run"):
    """None of these changes a result."""

    threads: int | None = setting(None, int, "The number of threads.", low=1, high=1024)
    progress: Any = setting(
        None, Kind(Callable[[Any], object] | None), "A function to call with each `Progress`."
    )
    memory: Any = setting(None, Kind(str | int | None, "SIZE"), "A memory budget, such as 2GB.")
    temp_dir: Any = setting(None, Kind(PathLike | None, "FOLDER"), "Where temporary files go.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.progress is None or callable(self.progress)):
            raise SettingError(f"progress must be a function; it is {self.progress!r:.60}.")


class Placement(Settings, title="Where and how to run"):
    scheduler: Any = setting(None, Kind(Any, "ADDRESS"), "Run on the Dask cluster at this address.")
    device: Any = setting(None, Kind(Any, "NAME"), "Run the SVD on a PyTorch device, such as cuda.")
