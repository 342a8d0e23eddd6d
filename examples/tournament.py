"""Compare every pair of bots on duplicate deals, and print the table."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import permutations

from rich.console import Console
from rich.progress import Progress, TaskID
from rich.table import Table
from shared.flags import add_rules, read_rules
from shared.streams import use_utf8

from threetwofive import arena, bots

BOTS: dict[str, bots.Bot] = {
    "search": bots.SearchBot(seed=0),
    "heuristic": bots.HeuristicBot(),
    "random": bots.RandomBot(seed=0),
}


def main() -> None:
    """Read the flags, and run the tournament on every core."""
    use_utf8()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="seeds for each pair (default: 20)")
    parser.add_argument("--seed", type=int, default=0, help="decides all the deals (default: 0)")
    add_rules(parser)
    flags = parser.parse_args()
    rules = read_rules(parser, flags)
    table = Table(
        "Challenger", "Against two", "Tricks a round", "Wins", caption="Par: 3.33 and 33%"
    )

    with ProcessPoolExecutor() as pool, Progress(console=Console(stderr=True)) as bars:

        def advance(bar: TaskID, done: int, total: int) -> None:
            bars.update(bar, completed=done, total=total)

        for challenger, field in permutations(BOTS, 2):
            try:
                result = arena.compare(
                    BOTS[challenger],
                    BOTS[field],
                    games=flags.games,
                    rules=rules,
                    seed=flags.seed,
                    executor=pool,
                    progress=partial(advance, bars.add_task(f"{challenger} v {field}")),
                )
            except ValueError as error:
                parser.error(str(error))
            tricks = f"{result.tricks_per_round:.2f} ± {result.margin:.2f}"
            table.add_row(challenger, field, tricks, f"{result.win_rate:.0%}")
    Console().print(table)


if __name__ == "__main__":
    main()
