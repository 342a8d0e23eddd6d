"""The public values of the coach, the solver, the bots and the arena."""

import copy
import inspect
import pickle

import attrs
import pytest
from support import A, B, dealt, do

import threetwofive as ttf
from threetwofive import analysis, arena, bots, solver

KNOWLEDGE = analysis.knowledge(ttf.view_for(dealt(), A))
ADVICE = analysis.advise(ttf.view_for(dealt(), B), samples=1)[0]
ENDING = solver.Ending.of(do(dealt(), "B trump S"))
for _ in range(4):
    ENDING = ENDING.after(ENDING.legal_moves[0])
COMPARISON = arena.compare(
    bots.RandomBot(seed=0), bots.RandomBot(seed=0), games=2, rules=ttf.Rules(rounds=1)
)
VALUES = [
    KNOWLEDGE,
    ADVICE,
    analysis.Remark(revision=3, played=ADVICE, best=ADVICE, cost=0.5, hindsight=1),
    ENDING,
    COMPARISON,
    bots.RandomBot(seed=4),
    bots.HeuristicBot(),
    bots.SearchBot(seed=4, samples=3),
    bots.level("easy", seed=0),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_every_field_survives_copy_pickle_and_evolve(value):
    twins = [copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))]
    for twin in twins if value is KNOWLEDGE else [*twins, attrs.evolve(value)]:
        assert attrs.astuple(twin, recurse=False) == attrs.astuple(value, recurse=False)
        assert (twin, hash(twin)) == (value, hash(value))


def test_knowledge_can_be_neither_built_nor_evolved():
    assert not inspect.signature(analysis.Knowledge).parameters
    for build in (analysis.Knowledge, lambda: attrs.evolve(KNOWLEDGE)):
        with pytest.raises(TypeError, match="cannot be built directly: use knowledge"):
            build()


def test_a_comparison_rebuilt_from_its_four_figures_equals_the_original():
    names = "games", "tricks_per_round", "margin", "win_rate"
    rebuilt = arena.Comparison(**{name: getattr(COMPARISON, name) for name in names})
    assert {rebuilt} == {COMPARISON}
    assert rebuilt.tricks_by_seed != COMPARISON.tricks_by_seed
