"""Rounds in which compounded debts bring far more than eight exchanges."""

import tracemalloc

import pytest
from hidden import check_sample, compounded
from support import B

import threetwofive as ttf
from threetwofive import GiveBackRule, Seat, analysis, wire
from threetwofive._inference import backtracking, pruning, sampling


@pytest.fixture
def searched(monkeypatch):
    """List how many transfers each search through all the divisions covers."""
    lengths = []

    def counted(evidence, viewer):
        lengths.append(len(evidence.transfers))
        return pruning.Divisions(evidence, viewer)

    monkeypatch.setattr(backtracking, "Divisions", counted)
    return lengths


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tricks", "give_back"),
    [
        *(((10, 0, 0), rule) for rule in GiveBackRule),
        ((5, 5, 0), GiveBackRule.KEEP_TWO),
        ((5, 5, 0), GiveBackRule.KEEP_ONE),
        ((6, 3, 1), GiveBackRule.KEEP_TWO),
    ],
)
def test_a_long_round_is_sampled_a_chunk_at_a_time(tricks, give_back, searched):
    for seed in range(2):
        state = compounded(18 + seed, tricks, seed=seed, give_back=give_back)
        for seat in [*Seat, None]:
            view = ttf.view_for(state, seat)
            assert len(view.exchanges) >= 48
            check_sample(view, seed)
            known = analysis.knowledge(view)
            truth = {holder: state.hand_of(holder) for holder in Seat}
            for hands in [truth, *analysis.sample_hands(view, count=5, seed=seed)]:
                for holder, hand in hands.items():
                    assert set(known.must_hold[holder]) <= set(hand) <= set(known.may_hold[holder])
    assert max(searched, default=0) <= 96


@pytest.mark.parametrize("seat", [B, None])
def test_the_pruned_search_widens_until_it_gets_through(seat, monkeypatch):
    monkeypatch.setattr(backtracking, "_CHUNK_BACKTRACKS", -1)
    check_sample(ttf.view_for(compounded(6), seat), 0)


def test_a_hard_chunk_is_searched_with_only_its_neighbours(searched, monkeypatch):
    view = ttf.view_for(compounded(20, give_back=GiveBackRule.ANY), B)
    evidence = sampling.evidence_in(view)

    class Stubborn(backtracking.Backtracker):
        """Cannot get back to the deal but from three chunkes away."""

        def trace_back(self, *arguments):
            transfers = self._evidence.transfers
            is_hard = transfers[0] is evidence.transfers[0] and len(transfers) < 96
            return None if is_hard else super().trace_back(*arguments)

    monkeypatch.setattr(sampling, "evidence_in", lambda _: evidence)
    monkeypatch.setattr(backtracking, "Backtracker", Stubborn)
    check_sample(view, 0)
    assert searched == [64, 128]


@pytest.mark.slow
def test_guessing_takes_memory_in_proportion_to_the_exchanges(monkeypatch):
    monkeypatch.setattr(backtracking, "_REJECTION_TRIES", 0)

    def peak(rounds):
        view = ttf.view_for(compounded(rounds), B)
        tracemalloc.start()
        analysis.sample_hands(view, count=1, seed=0)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most, len(view.exchanges)

    peak(3)
    (small, few), (large, many) = peak(15), peak(200)
    assert (large - small) / (many - few) < 4000


def test_a_contradiction_long_ago_is_found_without_searching_the_whole_round(searched):
    data = wire.to_json(ttf.view_for(compounded(20), B))
    # Without the unseen exchanges in between, A would need more than ten cards to give these.
    data["exchanges"][22:36] = sorted(data["exchanges"][22:36], key=lambda one: not one["drawn"])
    with pytest.raises(ValueError, match="no deal leads to these exchanges"):
        ttf.sample_state(wire.view_from_json(data), seed=0)
    assert max(searched) <= 96 < len(data["exchanges"])
