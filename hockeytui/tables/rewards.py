"""`--table rewards`."""

from hockeytui.queries.rewards import rewards_table
from hockeytui.tables import CHOSEN_MODEL, Table

TABLE = Table(
    "Rewards",
    "Rewards and values in each situation, beside those of the rule reward",
    rewards_table,
    shown=(
        *("region", "action", "count", "state_reward", "state_value", "q", "rule_state_value", "rule_q"),
        *("lead", "advantage", "period"),
    ),
    needs=(CHOSEN_MODEL, "irl-dk", "rule"),
)
