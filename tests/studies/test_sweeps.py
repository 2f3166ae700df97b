from dataclasses import astuple

import numpy as np
import pytest

import vqviz
from vqviz.signals.toys import toy
from vqviz.studies import sweeps
from vqviz.studies.recipes import recipe_of

RING = toy("ring", 400)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"init": "random", "seed": 5},
        {"init": RING[:12]},
        {"max_iterations": 2},
        {"tolerance": 0.05},
        {"escape": True, "tolerance": 0},
        {"refine": True, "delta": 0.3, "tolerance": 0},
    ],
)
def test_at_the_runs_own_size_a_sweep_measures_that_run(options):
    run = vqviz.train(RING, 12, "tie+pde", **options)
    tenth = [p for p in run.passes if p.phase == "lbg" and p.size == 12][:10][-1]
    share = sum(astuple(tenth.ops())) / sum(astuple(tenth.full_search_ops()))
    for jobs, at in ((sweeps.over_size(RING, 12), 12), (sweeps.over_count(RING, 12), 400)):
        points = {job.at: sweeps.measure(job, recipe_of(run)) for job in jobs}
        assert points[at].shares["exact"]["tie+pde"] == share


def test_no_job_claims_more_codewords_than_its_vectors_allow():
    vectors = np.random.RandomState(0).randint(0, 3, (300, 4)).astype(float)
    jobs = [*sweeps.over_count(vectors, 40), *sweeps.over_dimension(vectors, 40, None)]
    jobs += sweeps.over_size(vectors, 4096)
    assert len(jobs) > 6
    assert all(len(np.unique(job.vectors, axis=0)) > job.size for job in jobs)


def test_the_table_stops_paying_where_it_outgrows_full_search():
    vectors = toy("uniform", 600)
    recipe = recipe_of(vqviz.train(vectors, 16))
    points = [sweeps.measure(job, recipe) for job in sweeps.over_size(vectors, 16)]
    crossing = sweeps.break_even(points, "paper")
    assert all((point.shares["paper"]["tie"] > 1) == (point.at > crossing) for point in points[1:])
    assert crossing < sweeps.break_even(points, "exact")
