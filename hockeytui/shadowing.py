"""`models` and `store` are common names, and a user's own module of either name hides our package."""

from importlib.util import find_spec
from pathlib import Path

_PACKAGES = ("models", "store")


def refuse_hidden_packages() -> None:
    """Raises ImportError, naming the file that is in the way."""
    ours = Path(__file__).resolve().parents[1]
    for package in _PACKAGES:
        spec = find_spec(package)
        found = Path(spec.origin).resolve() if spec and spec.origin else None
        if found != ours / package / "__init__.py":
            culprit = found.parent if found and found.name == "__init__.py" else found
            raise ImportError(
                f"{culprit or f'A folder named {package}'} hides hockeytui's own package `{package}`. "
                "Rename it, or work in another folder."
            )
