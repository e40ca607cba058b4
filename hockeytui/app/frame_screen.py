"""The parts that every screen of tables has, and how loaded contents are put into them."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Static

from hockeytui.app.contents import Contents
from hockeytui.app.data_status import DataStatus
from hockeytui.app.empty_reasons import why_empty
from hockeytui.app.links import Link, link_of_cell
from hockeytui.app.session import Session
from hockeytui.app.sheet import Sheet
from hockeytui.app.shell import Shell
from hockeytui.app.widgets.bars import Bar, progress_text
from hockeytui.app.widgets.drawn_once import DrawnOnce
from hockeytui.app.widgets.figure_view import FigureView
from hockeytui.app.widgets.grid import Grid
from hockeytui.app.widgets.row_order import Order, usual_order
from hockeytui.app.widgets.side_card import SideCard
from hockeytui.app.widgets.text_box import TextBox
from hockeytui.core.charts import Chart
from hockeytui.core.filters import Filters
from hockeytui.core.selection import watched_rows
from hockeytui.core.text import printable_lines

_WIDE_ENOUGH_FOR_A_SIDE = 130
_WIDE_ENOUGH_FOR_COVERAGE = 110
_TALL_ENOUGH_FOR_CARD_AND_PLOT = 30
_TALL_ENOUGH_FOR_A_CARD_BELOW = 38
_SIDE_WIDTH = 62  # as in app.tcss


class FrameScreen(Screen[None]):
    AUTO_FOCUS = "Grid"
    app: Shell

    def __init__(self, first_sheet: Sheet) -> None:
        super().__init__()
        self.grid = Grid()
        self.side = SideCard()
        self.figure_view = FigureView()
        self.contents = Contents(first_sheet, Filters())
        self._orders: dict[str, Order | None] = {}  # how each tab was sorted when it was left
        self._usual_orders: dict[str, Order] = {}  # each tab's, until the user chooses another
        self._shown_at: Size | None = None
        self._message = ""  # why there are no rows
        self._guide = ""

    @property
    def session(self) -> Session:
        return self.app.session

    @property
    def status(self) -> DataStatus:
        return self.contents.status

    @property
    def hint(self) -> str:
        return self.contents.notice or self.contents.sheet.note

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
                yield Static(id="message", markup=False)
            yield self.side
            yield self.figure_view
        yield TextBox(placeholder="Names or a team; Enter keeps it, Esc clears it", id="search")
        yield Bar("status")
        yield Bar("keys")

    def on_resize(self) -> None:
        if self._shown_at != self.app.size:
            self._show_table()  # how wide a name may be depends on the room
            self._arrange()

    def _compositor_refresh(self) -> None:
        """Textual has no public hook for this. With the form's own drawing, it halves a slow key's time."""
        super()._compositor_refresh()
        if not self.is_active:
            # Under a form, Textual would draw the whole terminal again at each message that this screen gets.
            self._repaint_required = False

    def _arrange(self) -> None:
        """Set the classes by which app.tcss places the parts. Each change restyles them all."""
        contents = self.contents
        width, height = self.app.size
        is_wide = width >= _WIDE_ENOUGH_FOR_A_SIDE
        has_rows = not self._message
        has_side = bool(contents.sheet.side) and has_rows
        has_figure = contents.figure is not None and has_rows
        # The cursor's card goes below the table where it would hide columns beside it.
        hides_columns = is_wide and has_side and self.grid.whole_width + _SIDE_WIDTH > width
        classes = {
            "wide": is_wide,
            "short": height < _TALL_ENOUGH_FOR_CARD_AND_PLOT,
            "empty": not has_rows,
            "with-card": isinstance(contents.card, Group),
            "with-side": has_side,
            "side-below": hides_columns and height >= _TALL_ENOUGH_FOR_A_CARD_BELOW,
            "with-plot": bool(contents.charts) and has_rows and not has_figure,
            "with-figure": has_figure,
            "figure-alone": has_figure and not contents.columns,
        }
        self.update_classes(classes)

    def arrange_for(self, contents: Contents) -> None:
        """Before the parts exist, so that they are styled and laid out only once."""
        self.contents = contents
        self._message = why_empty(contents, self.session)
        self._show_table()
        self._arrange()

    def show_contents(self, contents: Contents) -> None:
        sheet = contents.sheet
        if sheet is not self.contents.sheet:
            self._orders[self.contents.sheet.title] = self.grid.order
            self.figure_view.rewind()
            self.grid.reset(self._orders.get(sheet.title))
        if sheet.sort and self.grid.order in (None, self._usual_orders.get(sheet.title)):
            self.grid.order = self._usual_orders[sheet.title] = usual_order(contents.frame, sheet.sort)
        self.contents = contents
        self._show_table()
        self.figure_view.show(contents.figure)
        if sheet.guide != self._guide:
            self._guide = sheet.guide
            self.put("#guide", Text.assemble(("Read first: ", "bold"), sheet.guide) if sheet.guide else None)
        self.put("#card", None if contents.card is None else DrawnOnce(contents.card))
        self._show_message()

    def _show_table(self) -> None:
        contents = self.contents
        self._shown_at = self.app.size
        marks = watched_rows(contents.frame, self.session.memory.watched)
        self.grid.show(
            contents.frame,
            contents.columns,
            contents.term,
            contents.shades,
            marks,
            contents.chosen,
            contents.sheet.compact,
        )

    def show_other_rows(self, contents: Contents) -> None:
        """For contents that differ from those in sight only in which rows are chosen."""
        self.contents = contents
        self.grid.choose(contents.chosen)
        self._show_message()

    def _show_message(self) -> None:
        self._message = why_empty(self.contents, self.session)
        self.put("#message", Text(printable_lines(self._message)) if self._message else None)
        self._arrange()

    async def draw(self, charts: Sequence[Chart]) -> None:
        from hockeytui.app.widgets.chart_view import ChartView  # plotext is slow to load

        if not self.query(ChartView):
            await self.query_one("#body").mount(ChartView())
        self.query_one(ChartView).draw(charts)

    def put(self, selector: str, content: RenderableType | None) -> None:
        """Show it in one of the parts, or hide that part."""
        widget = self.query_one(selector, Static)
        if content is not None or widget.display:
            widget.update(content or "")
            widget.display = content is not None

    def show_progress(self) -> None:
        """The status bar: warnings first, then what the cursor's column means."""
        hint = self.hint
        if self.grid.column_name and self.grid.column > 0:
            about = self.contents.term(self.grid.column_name)
            hint = f"{about.heading}: {about.meaning}"
        line = self.status.line(hint, roomy=self.app.size.width >= _WIDE_ENOUGH_FOR_COVERAGE)
        work = self.session.work
        self.query_one("#status", Bar).show(line, progress_text(work.progress, work.seconds_left))

    @property
    def link_at_cursor(self) -> Link | None:
        """A cell that names a player or a team opens him or it. The first column stands for the row."""
        row = self.grid.current
        column = self.grid.column_name
        if row is None or column is None:
            return None
        of_cell = link_of_cell(row, column, self.status.teams)
        if of_cell and self.grid.column > 0:
            return of_cell
        return self.contents.sheet.link(row, column) or of_cell

    async def on_grid_selected(self) -> None:
        await self.app.run_action("open", self)

    def action_open(self) -> None:
        if link := self.link_at_cursor:
            self.app.open_link(link)

    def on_grid_scrolled(self, event: Grid.Scrolled) -> None:
        self.figure_view.move_by(event.lines + event.pages * (self.figure_view.size.height - 1))

    def on_grid_moved(self) -> None:
        self.show_progress()
        self.follow_cursor()

    def follow_cursor(self) -> None:
        if self.has_class("wide", "with-side"):
            self.side.follow(self.grid, self.contents)
