"""The widgets of a screen of tables, and how loaded contents are put into them."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Static

from hockeytui.analysis.common.data_gaps import NO_ICE_TIME
from hockeytui.app.contents import Contents
from hockeytui.app.session import Session
from hockeytui.app.shell import Shell
from hockeytui.app.widgets.bars import Bar, progress_text
from hockeytui.app.widgets.drawn_once import DrawnOnce
from hockeytui.app.widgets.figure_view import FigureView
from hockeytui.app.widgets.grid import Grid
from hockeytui.app.widgets.pictures_below import PicturesBelow
from hockeytui.app.widgets.plotting import ChartPictures
from hockeytui.app.widgets.row_order import Order, usual_order
from hockeytui.app.widgets.side_card import SideCard
from hockeytui.app.widgets.text_box import TextBox
from hockeytui.core.charts import Chart
from hockeytui.core.errors import NotFitted, QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.selection import watched_rows
from hockeytui.core.text import printable_lines
from hockeytui.questions.part import Part

_NONE_WATCHED = "Nothing on the watch list belongs in this table. W shows every row again, and w adds one."
_NOT_FOUND = "Nothing matches. Esc clears the search, and 0 every filter."
_NO_GAMES = "There are no games yet. On screen 7, d downloads a season and i imports files."
_WIDE_ENOUGH_FOR_A_SIDE = 130
_TALL_ENOUGH_FOR_CARD_AND_PLOT = 30
_TALL_ENOUGH_FOR_A_CARD_BELOW = 38
_ROOM_FOR_PICTURES_BELOW = 28  # with the card and the bars
_SIDE_WIDTH = 62  # as in app.tcss


def why_empty(contents: Contents, session: Session) -> str:
    """Empty if there are rows to show. It also sets a missing fit going."""
    if not session.seasons:
        return "Reading games…" if session.work.engine.jobs else _NO_GAMES
    if contents.part.needs_ice_time and contents.status.lacks_ice_time:
        return NO_ICE_TIME
    entries = contents.status.entries
    error = contents.error
    if isinstance(error, NotFitted):
        unfitted = [entry for entry in entries if str(entry.key) == error.season]
        return session.work.need(unfitted, error.step)
    if isinstance(error, QueryError) and not entries:
        return f"{error} Press S to choose a season."
    if error:
        return session.app.explain(error)
    if contents.n_rows:
        return ""
    if len(contents.frame) and (contents.words or contents.filters.search):
        return _NOT_FOUND
    return _NONE_WATCHED if contents.filters.watched else contents.part.empty


class ScreenLayout:
    def __init__(self, screen: Screen[None], first: Part) -> None:
        self._screen = screen
        self.grid = Grid()
        self.side = SideCard()
        self.figure_view = FigureView("figure")
        self.chart_view = FigureView("charts")
        self.below_view = FigureView("below")
        self.contents = Contents(first, Filters())
        self._orders: dict[str, Order | None] = {}  # how each tab was sorted when it was left
        self._usual_orders: dict[str, Order] = {}  # each tab's, until the user chooses another
        self._shown_at: Size | None = None
        self._message = ""  # why there are no rows
        self._guide = ""

    @property
    def _app(self) -> Shell:
        return self.side.app

    @property
    def is_tall(self) -> bool:
        """Whether there may be room for pictures below a short table."""
        return self._screen.app.size.height > _ROOM_FOR_PICTURES_BELOW

    def compose(self) -> ComposeResult:
        yield Bar("menu")
        yield Bar("filters")
        yield Static(id="stage", markup=False)
        yield Static(id="card", markup=False)
        yield Bar("tabs")
        yield Static(id="guide", markup=False)
        with Horizontal(id="body"):
            with Vertical(id="main"):
                yield self.grid
                yield self.below_view
                yield Static(id="message", markup=False)
            yield self.side
            yield self.figure_view
            yield self.chart_view
        yield TextBox(placeholder="Names or a team; Enter keeps it, Esc clears it", id="search")
        yield Bar("status")
        yield Bar("keys")

    def bar(self, name: str) -> Bar:
        return self._screen.query_one(f"#{name}", Bar)

    def fit_the_terminal(self) -> None:
        if self._shown_at != self._app.size:
            self._show_table()  # how wide a name may be depends on the room
            self._arrange()

    def _arrange(self) -> None:
        """Set the classes by which app.tcss places the widgets. Each change restyles them all."""
        contents = self.contents
        width, height = self._app.size
        is_wide = width >= _WIDE_ENOUGH_FOR_A_SIDE
        has_rows = not self._message
        has_side = bool(contents.part.side) and has_rows
        has_figure = contents.figure is not None and has_rows
        # The cursor's card goes below the table where it would hide columns beside it.
        hides_columns = is_wide and has_side and self.grid.whole_width + _SIDE_WIDTH > width
        table_height = contents.n_rows + 2  # with its headings, and a blank line
        has_below = bool(contents.below) and has_rows and height - table_height >= _ROOM_FOR_PICTURES_BELOW
        classes = {
            "wide": is_wide,
            "short": height < _TALL_ENOUGH_FOR_CARD_AND_PLOT,
            "empty": not has_rows,
            "with-card": isinstance(contents.card, Group),
            "with-side": has_side,
            "side-below": hides_columns and height >= _TALL_ENOUGH_FOR_A_CARD_BELOW,
            "with-plot": bool(contents.charts) and has_rows and not has_figure,
            "with-figure": has_figure,
            "figure-alone": has_rows and not contents.columns and bool(has_figure or contents.charts),
            "with-below": has_below,
        }
        self.grid.styles.height = table_height if has_below else None
        self._screen.update_classes(classes)

    def arrange_for(self, contents: Contents) -> None:
        """Before the widgets exist, so that they are styled and laid out only once."""
        self.contents = contents
        self._message = why_empty(contents, self._app.session)
        self._show_table()
        self._arrange()

    def show(self, contents: Contents) -> None:
        part = contents.part
        if part is not self.contents.part:
            self._orders[self.contents.part.title] = self.grid.order
            self.figure_view.rewind()
            self.grid.reset(self._orders.get(part.title))
        if part.sort and self.grid.order in (None, self._usual_orders.get(part.title)):
            self.grid.order = self._usual_orders[part.title] = usual_order(contents.frame, part.sort)
        self.contents = contents
        self._show_table()
        self.figure_view.show(contents.figure)
        self.below_view.show(PicturesBelow(contents.below))
        if contents.charts:
            self.draw(contents.charts)
        self.show_guide()
        self.put("#card", None if contents.card is None else DrawnOnce(contents.card))
        self._show_message()

    def show_guide(self) -> None:
        """It names the column that the table is sorted by, whoever sorted it."""
        part = self.contents.part
        order = self.grid.order
        guide = ""
        if part.guide and order and order.column in self.contents.frame:
            term = self.contents.term(order.column)
            is_usual = order.column == part.sort
            guide = f"{term.heading}, {part.guide}" if is_usual else f"{term.heading}. {term.meaning}"
        if guide != self._guide:
            self._guide = guide
            self.put("#guide", Text.assemble(("Read first: ", "bold"), guide) if guide else None)

    def _show_table(self) -> None:
        contents = self.contents
        self._shown_at = self._app.size
        marks = watched_rows(contents.frame, self._app.session.memory.watched)
        self.grid.show(
            contents.frame,
            contents.columns,
            contents.term,
            contents.shades,
            marks,
            contents.chosen,
            contents.part.is_matrix,
        )

    def show_other_rows(self, contents: Contents) -> None:
        """For contents that differ from those in sight only in which rows are chosen."""
        self.contents = contents
        self.grid.choose(contents.chosen)
        self._show_message()

    def _show_message(self) -> None:
        self._message = why_empty(self.contents, self._app.session)
        self.put("#message", Text(printable_lines(self._message)) if self._message else None)
        self._arrange()

    def draw(self, charts: Sequence[Chart]) -> None:
        self.chart_view.show(ChartPictures(charts))

    def put(self, selector: str, content: RenderableType | None) -> None:
        """Show it in one of the widgets, or hide that widget."""
        widget = self._screen.query_one(selector, Static)
        if content is not None or widget.display:
            widget.update(content or "")
            widget.display = content is not None

    def show_status(self, hint: str) -> None:
        """Warnings first, then what the cursor's column means."""
        if self.grid.column_name and self.grid.column > 0:
            about = self.contents.term(self.grid.column_name)
            hint = f"{about.heading}: {about.meaning}"
        line = self.contents.status.line(hint)
        work = self._app.session.work
        self.bar("status").show(line, progress_text(work.progress, work.seconds_left))

    def follow_cursor(self) -> None:
        if self._screen.has_class("wide", "with-side"):
            self.side.follow(self.grid, self.contents)

    def scroll_figure(self, lines: int, pages: int) -> None:
        self.figure_view.move_by(lines + pages * (self.figure_view.size.height - 1))
