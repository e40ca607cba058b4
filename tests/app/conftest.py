import pytest


@pytest.fixture(autouse=True)
def side_cards_at_once(monkeypatch):
    """The tests wait for every card, so the pause that spares a person's run of keys only slows them."""
    monkeypatch.setattr("hockeytui.app.widgets.side_card.SECONDS_AT_REST", 0)
