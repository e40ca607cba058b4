"""The held-out comparison of rewards and reference policies."""

from hockeytui.core.pooling import load_pool, pooled_seasons
from hockeytui.core.step import Context, Result, Step

# These are stored as rows, for the view `v_held_out`.
_FOR_SQL = ["reward", "nll", "mhd", "mhd_floor", "decisions", "unseen", "beta", "iterations", "converged"]


def run(context: Context) -> Result:
    from models.irl.comparison import compare_policies
    from models.irl.passing import has_passes

    season = load_pool(context).season
    compare = compare_policies
    if has_passes(season):
        from models.irl.passing.comparison import compare_on_choices  # it brings scipy.signal, which is slow

        compare = compare_on_choices
    policies = compare(season, context.settings, context.run)
    ranked = policies[_FOR_SQL].rename_axis("rank").reset_index()
    return Result({"policies": ranked, "policy_details": policies.drop(columns=_FOR_SQL)})


STEP = Step(
    "the held-out comparison",
    run,
    version=2,
    uses=("gamma", "kernel_weight", "sigma", "regions", "seed", "pool"),
    reads=pooled_seasons,
)
