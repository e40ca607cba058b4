"""The app on databases that other versions wrote."""

import lzma
from pathlib import Path

from hockeytui.core.filters import Filters
from hockeytui.engine.upgrade import needs_upgrade
from store.db.connection import open_database
from store.db.preferences import save_preferences
from tests.app.driving import driving
from tests.leagues import export

OLD_DATABASE = Path(__file__).parents[1] / "fixtures" / "databases" / "003_views_penalty_shot.db.xz"


async def test_a_released_database_is_upgraded_with_progress_shown(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(lzma.decompress(OLD_DATABASE.read_bytes()))
    async with driving(path, finish=False) as driver:
        stages = []
        driver.app.session.work.advanced.subscribe(
            driver.page, lambda _: stages.append(driver.page.query_one("#status").right.plain), immediate=True
        )
        await driver.until(lambda: any("corrections have been applied" in told for told in driver.messages))
        assert any(stage.startswith("Applying corrections") and "%" in stage for stage in stages), stages
        await driver.finish()
        assert "STALE" not in driver.screen_text()
        shown = driver.frame.set_index("player_id")["plus_minus"].to_dict()
    with open_database(path) as db:
        assert not needs_upgrade(db)
    assert shown and shown == export(path, "players").set_index("player_id")["plus_minus"].to_dict()


async def test_remembered_filters_that_are_not_valid_are_dropped_and_the_rest_kept(db_copy):
    shared = {"model": "gone", "venue": "home", "score": "Tied", "start": "2030-10-01", "end": "2030-09-01"}
    with open_database(db_copy) as db:
        save_preferences(
            db, {"filters.shared": shared, "filters.players": {"min_toi": "many", "kind": "defence", "x": 1}}
        )
    async with driving(db_copy) as driver:
        assert driver.page.filters == Filters(venue="home", start="2030-10-01", kind="defence")
        assert set(driver.frame["position"]) == {"D"}
