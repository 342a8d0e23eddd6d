import pytest
from dask.distributed import Client, LocalCluster
from peers.studies import on_a_cluster, on_every_core

from threetwofive import arena, bots


# Dask and Tornado leave sockets and deprecations of their own behind.
@pytest.mark.filterwarnings("ignore")
def test_a_cluster_gives_the_same_result_and_the_same_errors():
    bot = bots.SearchBot(seed=0, samples=2)
    expected = arena.compare(bot, bots.HeuristicBot(), games=8)
    assert on_every_core(bot, 8) == expected
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    no_web = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(**options, **no_web) as cluster:
        assert on_a_cluster(bot, 8, cluster.scheduler_address) == expected
        with pytest.raises(arena.BotError, match=r"seat A at revision \d+: TypeError") as caught:
            on_a_cluster(lambda view: None, 2, cluster.scheduler_address)
        assert isinstance(caught.value.seed, int)
        with Client(cluster) as client:
            executor, futures = client.get_executor(), []
            submit = executor.submit
            executor.submit = lambda *task: futures.append(submit(*task)) or futures[-1]
            with pytest.raises(arena.BotError):
                arena.compare(lambda view: None, bot, games=10**6, executor=executor)
            assert len(futures) == 16
            assert all(future.done() for future in futures)
