"""The layers stay apart, and no modules import one another in a circle."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# What each part of `hockeytui` may import of the others.
MAY_IMPORT = {
    "core": set(),
    "demo": {"core"},
    "engine": {"core", "demo"},
    "analysis": {"core", "demo"},
    "reports": {"core", "demo", "analysis"},
    "questions": {"core", "analysis"},
    "api": {"core", "demo", "engine", "analysis", "questions", "reports"},
    "app": {"core", "demo", "engine", "analysis", "questions", "reports"},
    "cli": {"core", "api", "app", "questions", "reports", "shadowing"},
}


SHARED_RULE = "models.penalty_box"  # by which a reader works out the manpower
# Each subject in `analysis` may import only those before it.
SUBJECTS = (
    "common", "shots", "ratings", "passes", "players", "goalies", "pairs", "lines", "games", "careers",
    "teams", "lineups", "race", "trades", "research",
)  # fmt: skip


@cache
def imports():
    """Each module's imports, also those inside functions and those for type checking."""
    files = [file for package in ("hockeytui", "models", "store") for file in (ROOT / package).rglob("*.py")]
    names = {
        ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
        for file in files
    }
    graph = {}
    for module, file in names.items():
        graph[module] = set()
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                graph[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    submodule = f"{node.module}.{alias.name}"
                    graph[module].add(submodule if submodule in names else node.module)
    return graph


def imported_by(package):
    found = set().union(
        *(names for module, names in imports().items() if f"{module}.".startswith(f"{package}."))
    )
    assert found
    return found


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("models", {"hockeytui", "store", "sqlite3", "sqlite_utils", "textual", "rich"}),
        ("store", {"hockeytui", "models", "textual"}),
        *((f"hockeytui.{part}", {"textual"}) for part in MAY_IMPORT if part != "app"),
    ],
)
def test_packages(package, forbidden):
    assert not {name.split(".")[0] for name in imported_by(package) - {SHARED_RULE}} & forbidden


def test_the_rule_that_a_reader_shares_with_the_models_needs_only_the_standard_library():
    assert imported_by(SHARED_RULE)
    assert {name.split(".")[0] for name in imported_by(SHARED_RULE)} <= sys.stdlib_module_names


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_layers_inside_hockeytui(part):
    others = {
        name.split(".")[1] for name in imported_by(f"hockeytui.{part}") if name.startswith("hockeytui.")
    }
    assert others - {part} <= MAY_IMPORT[part]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_subjects_import_in_one_direction(subject):
    names = imported_by(f"hockeytui.analysis.{subject}")
    others = {name.split(".")[2] for name in names if name.startswith("hockeytui.analysis.")}
    assert others <= set(SUBJECTS[: SUBJECTS.index(subject) + 1])


def test_every_part_has_a_layer():
    assert {file.parent.name for file in ROOT.glob("hockeytui/analysis/*/__init__.py")} == set(SUBJECTS)
    assert {folder.parent.name for folder in (ROOT / "hockeytui").glob("*/__init__.py")} == set(MAY_IMPORT)


def test_there_are_no_circles():
    # The top package holds the version, which every layer may read, and opens the door to them all.
    graph = {module: names for module, names in imports().items() if module != "hockeytui"}
    assert len(list(TopologicalSorter(graph).static_order())) > 100


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        (
            "from hockeytui.cli.parser import build_parser; build_parser(['--help'])",
            "numpy pandas rich textual",
        ),
        ("from hockeytui.core.glossary import terms; terms()", "scipy.optimize scipy.stats sklearn"),
        ("import hockeytui; hockeytui.open()", "textual httpx sklearn"),
    ],
    ids=["help", "declarations", "api"],
)
def test_heavy_libraries_wait_until_they_are_needed(code, heavy):
    script = f"{code}; import sys; print([name for name in {heavy.split()} if name in sys.modules])"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert result.stdout.strip() == "[]"
