"""The ratings' building blocks against direct calculations."""

from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import sparse

from models.ratings.chemistry import _evidence_for_each, _posterior
from models.ratings.groups import groups_of, one_group
from models.ratings.lineup import all_lines, best_lines, off_side, respects_pins
from models.ratings.observed import Observed
from models.ratings.ridge import Posterior, Prior, likeliest_spread, log_evidence_of
from models.season.on_ice import OnIce


def regression(random, spread, rows=6000, size=150):
    terms = sparse.random_array((rows, size), density=0.03, rng=random, format="csr")
    hours, truth = random.uniform(0.5, 2, rows), random.normal(0, spread, size)
    totals = random.normal(hours * (terms @ truth), np.sqrt(hours * 0.5))
    x = terms.toarray()
    return x, hours, totals, ((x.T * hours) @ x / 0.5, x.T @ totals / 0.5)


def test_the_posterior_is_weighted_ridge_towards_the_prior_mean():
    x, hours, totals, equations = regression(np.random.default_rng(0), 0.3)
    prior_mean = np.full(150, 0.1)
    posterior = Posterior(*equations, Prior(prior_mean, np.full(150, 0.3**2)))
    stacked = np.vstack([x * np.sqrt(hours / 0.5)[:, None], np.eye(150) / 0.3])
    target = np.append(totals / np.sqrt(hours * 0.5), prior_mean / 0.3)
    np.testing.assert_allclose(posterior.mean, np.linalg.lstsq(stacked, target)[0], atol=1e-9)
    np.testing.assert_allclose(posterior.covariance(), np.linalg.inv(stacked.T @ stacked), atol=1e-9)


@pytest.mark.parametrize("spread", [0.08, 0.3])
def test_the_true_spread_is_found_from_either_side(spread):
    equations = regression(np.random.default_rng(1), spread, rows=30_000)[3]

    def log_evidence(tried):
        return Posterior(*equations, Prior(np.zeros(150), np.full(150, tried**2))).log_evidence

    assert likeliest_spread(log_evidence, expected=0.16) == pytest.approx(spread, rel=0.3)


def test_coefficients_without_data_change_no_evidence():
    x, hours, totals, _ = regression(np.random.default_rng(0), 0.3)
    x[:, ::3] = 0
    equations = (x.T * hours) @ x, x.T @ totals
    prior = Prior(np.linspace(-0.2, 0.2, 150), np.linspace(0.01, 0.2, 150))
    assert log_evidence_of(*equations)(prior) == pytest.approx(Posterior(*equations, prior).log_evidence)


@pytest.mark.parametrize("name", ["volume", "pace", "conversion", "pp", "pk"])
def test_evidence_added_game_by_game_is_the_design_s_normal_equations(small_season, name):
    observed = Observed(OnIce(small_season))
    seen = observed.regressions[name]
    early = seen.game < 7
    n_players = len(small_season.players)
    coefficients = np.eye(n_players + len(seen.context_sd))
    x = np.column_stack([seen.predict(*np.split(one, [n_players])) for one in coefficients])[early]
    evidence = observed.evidence(0, 3)[name] + observed.evidence(3, 7)[name]
    np.testing.assert_allclose(evidence.gram, (x.T * seen.hours[early]) @ x, atol=1e-9)
    np.testing.assert_allclose(evidence.moments, x.T @ seen.counts[early], atol=1e-9)
    np.testing.assert_allclose(seen.moment(seen.hours * early), x.T @ seen.hours[early], atol=1e-9)


def test_each_pairs_own_evidence_gives_back_the_joint_posterior():
    x = np.random.default_rng(2).normal(size=(30, 8))
    gram, moment = x.T @ x, x.T @ np.random.default_rng(3).normal(size=30)
    precision, score = _evidence_for_each(gram, moment, spread=0.2)
    covariance = np.linalg.inv(gram + np.eye(8) / 0.2**2)
    np.testing.assert_allclose(1 / (precision + 1 / 0.2**2), covariance.diagonal())
    np.testing.assert_allclose(score * covariance.diagonal(), covariance @ moment)


def test_a_special_pair_does_not_lend_its_results_to_a_pair_that_overlaps_it():
    gram = 100 * np.array([[1, 0.7], [0.7, 1]])
    chemistry = _posterior(*_evidence_for_each(gram, gram @ [2, 0], spread=0.05), 0.05)
    assert chemistry.low[0] < 2 < chemistry.high[0]
    assert chemistry.low[1] < 0 < chemistry.high[1]


@pytest.mark.parametrize("size", [2, 3, 5])
def test_groups_are_exactly_the_subsets_of_the_units(small_season, size):
    on_ice, expected = OnIce(small_season), {}
    for unit, players in small_season.unit_players.groupby("unit")["player"]:
        for group in combinations(players, size):
            expected.setdefault(group, []).append(unit)
    groups = groups_of(on_ice, size)
    units = np.split(groups.units.indices, groups.units.indptr[1:-1])
    assert {tuple(group): sorted(held) for group, held in zip(groups.members, units, strict=True)} == expected
    assert one_group(on_ice, groups.members[0][::-1]).units.indices.tolist() == sorted(units[0])


@pytest.mark.parametrize("seed", range(30))
def test_the_solver_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    size, slots = [(3, 2), (2, 3)][seed % 2]
    lines = all_lines(range(7), size)
    pins = [random.choice(7, random.integers(1, 3), replace=False).tolist() for _ in range(seed % 3)]
    lines = lines[respects_pins(lines, pins) & (random.random(len(lines)) < 0.8)]
    values, shares = random.normal(size=len(lines)), random.dirichlet(np.ones(slots))
    faults = random.integers(0, 2, len(lines)) * (seed % 5 < 2)
    required = {player for pin in pins for player in pin}

    def worth(rows):
        return -faults[list(rows)].sum(), round(shares @ values[list(rows)], 9)

    sets = [set(line) for line in lines.tolist()]
    legal = [
        rows
        for rows in permutations(range(len(lines)), slots)
        if len(playing := set().union(*(sets[row] for row in rows))) == size * slots and required <= playing
    ]
    found = best_lines(lines, values, shares, sorted(required), faults)
    if legal:
        assert tuple(found) in legal
        assert worth(found) == max(map(worth, legal))
    else:
        assert found is None


def test_sides():
    sides = np.array(["R", "C", "L", "L", ""])
    assert off_side(sides[[[0, 1, 2], [1, 2, 3], [1, 4, 4]]]).tolist() == [0, 1, 0]
