"""The held-out comparison of rewards and reference policies."""

from hockeytui.core.step import Context, Result, Step


def run(context: Context) -> Result:
    from models.irl.comparison import compare_policies

    policies = compare_policies(context.season, context.settings, context.run)
    return Result({"policies": policies.rename_axis("rank").reset_index()})


STEP = Step("the held-out comparison", run, uses=("gamma", "kernel_weight", "sigma", "regions", "seed"))
