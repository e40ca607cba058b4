"""The project is installed from its clone. In a package index, its name may be a stranger's."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
_BY_NAME = re.compile(r"""hockeytui\[[a-z…]|\b(pipx?|uv \w+) install\s+(-\S+\s+)*['"]?hockeytui\b""")


def test_no_file_advises_installing_by_name():
    files = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    for package in ("hockeytui", "models", "store"):
        files += [file for kind in ("py", "toml", "html") for file in (ROOT / package).rglob(f"*.{kind}")]
    assert _BY_NAME.search("pip install -U hockeytui") and _BY_NAME.search("pip install 'hockeytui[deep]'")
    assert [file.name for file in files if _BY_NAME.search(file.read_text("utf-8"))] == []
