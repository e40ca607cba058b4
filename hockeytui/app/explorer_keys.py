"""The keys of every screen of tables, in the groups of the manual."""

from textual.binding import Binding

from hockeytui.app.navigation import key

VIEW_KEYS = [
    key("tab", "turn(1)", "Next view of this screen", "view"),
    key("shift+tab", "turn(-1)", "Previous view of this screen"),
    key("escape", "back", "Go back, or clear the search"),
]
FILTER_KEYS = [
    key("slash", "search", "Filter the rows as you type", "search"),
    Binding("down", "leave_search", show=False),
    key("f", "edit_filters", "Change any filter", "filters"),
    key("0", "clear_filters", "Clear the filters"),
    key("S", "pick_season", "Choose the season"),
    key("m", "pick_model", "Choose the model"),
    key("t", "pick_team", "Choose the team"),
    key("s", "cycle('strength')", "Next strength: all, 5v5, power play, short-handed"),
    key("K", "cycle('kind')", "Next kind: all, forwards, defence, mixed"),
    key("a", "cycle('without')", "Count time apart in all games, or only in those both played"),
    key("b", "cycle('basis')", "Correlate totals or rates per 60"),
    key("R", "cycle('method')", "Pearson's correlation or Spearman's, by rank"),
    key("plus,equals_sign", "minutes(1)", "Ask for more ice time"),
    key("minus", "minutes(-1)", "Ask for less ice time"),
    key("W", "toggle_watched", "Show only the watch list, or everyone"),
]
ROW_KEYS = [
    key("w", "watch", "Add to the watch list, or take off it"),
    key("c", "compare", "Mark for comparison; on a second row, compare the two"),
    key("r", "fit_missing", "Fit what this view lacks, or shows out of date"),
    key("y", "copy", "Copy this row"),
    key("e", "export", "Export this view, filters and all", "export"),
    key("E", "write_page", "Write this as a page to print, for the coach", "page"),
    key("M", "matchup", "A match-up: prepare for a game to come", "match-up"),
    key("T", "trade", "A trade: what each side would gain", "trade"),
]
# An action is on offer where the tab has the filter that it changes.
FILTER_OF_ACTION = {"pick_team": "team", "minutes": "min_toi", "toggle_watched": "watched"}
