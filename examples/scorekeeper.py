"""Keep the score at a table with real cards: enter each round's tricks, and learn what is next."""

import argparse
import sys
from collections.abc import Mapping

from flags import add_rules, read_rules
from streams import use_utf8, visible

import threetwofive as ttf
from threetwofive import RoundResult, Rules, Seat, State


class Sheet:
    """A score sheet, and the game that it stands for."""

    def __init__(self, rules: Rules, names: Mapping[Seat, str]) -> None:
        self.rules, self.names = rules, names
        self.results: list[RoundResult] = []

    @property
    def state(self) -> State:
        """The game before its next deal."""
        if self.results:
            return ttf.resume(self.rules, self.results)
        return ttf.new_game(self.rules)

    def listed(self, counts: Mapping[Seat, int]) -> str:
        """Put a number for each seat into words."""
        return ", ".join(f"{self.names[seat]} {count}" for seat, count in counts.items())

    def keep(self) -> None:
        """Take rounds until the game ends, and the last one is confirmed."""
        while True:
            while not (state := self.state).is_over:
                print(f"\nRound {state.round_number}: {self.names[state.dealer]} deals.")
                self.enter_round(state, self.settle(state))
                print(f"Scores: {self.listed(self.state.scores)}.")
            winners = " and ".join(self.names[seat] for seat in state.winners)
            print(f"{winners} {'wins' if len(state.winners) == 1 else 'share the win'}.")
            if not takes_back_the_last_round():
                return
            self.results.pop()

    def settle(self, state: State) -> Mapping[Seat, int]:
        """Say who pulls from whom, asking where debtors may choose. Return the contracts."""
        contracts = state.contracts
        for debt in state.debts:
            creditor, debtor = self.names[debt.creditor], self.names[debt.debtor]
            if self.rules.pulling is ttf.PullRule.DEBTOR_CHOOSES and pays_in_tricks(
                f"{debtor} owes {creditor} {debt.count}. In cards or tricks? "
            ):
                contracts = ttf.settle_in_tricks(contracts, debt)
            else:
                print(f"{creditor} pulls {debt.count} from {debtor}.")
        print(f"Contracts: {self.listed(contracts)}.")
        return contracts

    def enter_round(self, state: State, contracts: Mapping[Seat, int]) -> None:
        """Ask until there is one line more on the sheet, or one fewer."""
        while True:
            words = (
                ask(f"Tricks won by {', '.join(self.names.values())}: ").replace(",", " ").split()
            )
            if words == ["undo"]:
                del self.results[-1:]
                return
            if len(words) != len(Seat) or not all(map(str.isdecimal, words)):
                print('Type three numbers, like "4 4 2", or "undo" to take back the last round.')
                continue
            try:
                won = dict(zip(Seat, map(int, words), strict=True))
                result = ttf.score_round(state.dealer, won, contracts=contracts, rules=self.rules)
            except ValueError as error:
                print(f"That cannot be: {error}.")
            else:
                self.results.append(result)
                return


def ask(question: str) -> str:
    """Return an answer in lower case."""
    return visible(input(question)).lower()


def takes_back_the_last_round() -> bool:
    """Ask until the answer is undo, or nothing."""
    try:
        while True:
            # Not on standard output, so that a redirected sheet ends with the winner.
            print(
                'Press Enter to finish, or type "undo" to correct the last round.', file=sys.stderr
            )
            if (answer := ask("")) in {"", "undo"}:
                return answer == "undo"
    except EOFError:
        return False


def pays_in_tricks(question: str) -> bool:
    """Ask until the answer is cards or tricks."""
    while (answer := ask(question)) not in {"cards", "c", "tricks", "t"}:
        print('Type "cards" or "tricks".')
    return answer.startswith("t")


def main() -> None:
    """Read the flags, and keep the score."""
    use_utf8()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--names", nargs=3, default=[*map(str, Seat)], help="in order of play, first dealer first"
    )
    add_rules(parser)
    flags = parser.parse_args()
    try:
        Sheet(read_rules(parser, flags), dict(zip(Seat, flags.names, strict=True))).keep()
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")


if __name__ == "__main__":
    main()
