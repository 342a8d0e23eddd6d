import pytest
from dask.distributed import Client, LocalCluster

from threetwofive import arena, bots


# Dask and Tornado leave sockets and deprecations of their own behind.
@pytest.mark.filterwarnings("ignore")
def test_a_cluster_gives_the_same_result_and_the_same_errors():
    players = bots.SearchBot(samples=2), bots.RandomBot(seed=1)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    no_web = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(**options, **no_web) as cluster, Client(cluster) as client:
        found = arena.compare(*players, games=8, executor=client.get_executor())
        with pytest.raises(arena.BotError, match="at revision 1, with seed"):
            arena.compare(
                lambda view: None, lambda view: None, games=2, executor=client.get_executor()
            )
    assert found == arena.compare(*players, games=8)
