"""A file of the market's chances, as people save it."""

import pytest

from store.errors import ReadError
from store.readers.market import MarketChance, read_market

HEADER = "date,away,home,market_home_probability\n"


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "market.csv").write_text(text, encoding)
    return read_market(tmp_path / "market.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HEADER + "2014-01-14,TOR,BOS,0.625\n2014-01-15,BUF,TOR,\n", "utf-8"),
        ("Home;Away;Date;Home probability\r\nBOS;TOR;14.01.2014;0,625\r\n;;;\r\n", "utf-8-sig"),
        (
            "Odds\n\nGame date\tVisitor\tHome team\tHome win probability\n1/14/2014\tTOR\tBOS\t62.5%\n",
            "utf-16",
        ),
    ],
)
def test_every_way_of_saving_gives_the_same_chances(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == [MarketChance("2014-01-14", "TOR", "BOS", 0.625)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date,away,home,odds\n2014-01-14,TOR,BOS,-150\n", "needs a header"),
        (HEADER + "2014-01-14,TOR,BOS,-150\n", "line 2: '-150' is not a chance"),
        (HEADER + "soon,TOR,BOS,0.5\n", "line 2: 'soon'"),
        (HEADER + "2014-01-14,TOR,BOS,0,625\n", "line 2 has more cells"),
        (
            HEADER + "2014-01-14,TOR,BOS,0.6\n2014-01-14,TOR,BOS,0.5\n",
            "line 3 gives TOR at BOS on 2014-01-14 a second",
        ),
    ],
)
def test_a_fault_is_named(tmp_path, text, cause):
    with pytest.raises(ReadError, match=cause):
        read(tmp_path, text)
