"""The manual's ways to spread a comparison, which test_dask.py runs."""

from concurrent.futures import ProcessPoolExecutor

from dask.distributed import Client

from threetwofive import arena, bots


def on_every_core(challenger: bots.Bot, games: int) -> arena.Comparison:
    with ProcessPoolExecutor() as pool:
        return arena.compare(challenger, bots.HeuristicBot(), games=games, executor=pool)


def on_a_cluster(challenger: bots.Bot, games: int, scheduler_address: str) -> arena.Comparison:
    with Client(scheduler_address) as client:
        executor = client.get_executor()
        return arena.compare(challenger, bots.HeuristicBot(), games=games, executor=executor)
