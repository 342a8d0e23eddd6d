"""Train a player by self-play PPO on one core, and then match it against two heuristic bots.

docs/guides/training.md explains the choices. It needs PyTorch, and the extras `rl` and `terminal`.
"""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import Progress
from torch import Tensor, nn
from torch.nn.functional import one_hot

import threetwofive as ttf
from threetwofive import arena, bots, rl

GAMES, STEPS, BATCH, WIDTH = 1024, 24, 1024, 256
LEARNING_RATE, CLIP, LAMBDA, ENTROPY = 1.5e-3, 0.2, 0.7, 0.02

ENCODER = rl.Encoder()
A, B, _ = ttf.Seat
# The cards as four suits of eight. Two suits have no seven, and there the grid is left empty.
SUIT = torch.tensor([[*ttf.Suit].index(card.suit) for card in ttf.DECK])
SLOT = 8 * SUIT + torch.tensor([ttf.Rank.ACE.value - card.rank.value for card in ttf.DECK])
IN_SUIT = one_hot(SUIT).float()


def takes(card: ttf.Card, best: ttf.Card, trump: ttf.Suit) -> bool:
    """Ask the laws whether `card` takes the trick from `best`."""
    return card != best and ttf.trick_winner([ttf.Play(A, best), ttf.Play(B, card)], trump) is B


TAKES = torch.tensor([[[takes(c, b, t) for c in ttf.DECK] for b in ttf.DECK] for t in ttf.Suit])
HIGHER = torch.tensor([[a.suit is b.suit and a < b for b in ttf.DECK] for a in ttf.DECK]).float()


def features(observation: NDArray[np.int8]) -> tuple[Tensor, Tensor, Tensor]:
    """Return the policy's input, each card's slot in the sorted grid, and the tricks left."""
    part = {k: torch.from_numpy(v).float() for k, v in ENCODER.parts(observation).items()}
    hand, table, played_in = part["hand"], part["table"].sum(1), part["played_in"]
    unseen = 1 - hand - part["played_by"].sum(1)
    is_top = (unseen @ HIGHER == 0) * hand

    trump, lead = part["trump"].argmax(1), (table * part["led"]).argmax(1)
    # The card that is winning the trick: one that beats the card led, or else the card led.
    best = (table * (1 + TAKES[trump, lead]) + table * part["led"] / 2).argmax(1)
    would_win = TAKES[trump, best] * table.amax(1, keepdim=True)

    # A seat is void in a suit once it has played another to a trick in which that suit was led.
    suit_led = played_in.mT @ ((played_in * part["led"][:, None]) @ IN_SUIT)
    voids = (part["played_by"][:, 1:] @ (suit_led * (1 - IN_SUIT))).clamp(max=1) @ IN_SUIT.T
    # The cards that each seat was seen to gain in an exchange, and not to lose again.
    taken = part["creditor"].mT @ part["drawn"] - part["debtor"].mT @ part["drawn"]
    taken += part["debtor"].mT @ part["given"] - part["creditor"].mT @ part["given"]
    cards = torch.cat(
        [
            torch.stack([hand, unseen, is_top, would_win * hand, would_win * unseen], 1),
            part["table"][:, 1:],
            voids * unseen[:, None],
            (taken[:, 1:] > 0) * unseen[:, None],
        ],
        1,
    )

    # Suits differ only in their roles, so put trump first and the rest by length.
    weight = 100 * part["trump"] + (hand * (1 + (8 - SLOT % 8) / 40)) @ IN_SUIT
    place = weight.argsort(dim=1, descending=True, stable=True).argsort(1)
    slots = 8 * place[:, SUIT] + SLOT % 8
    left = 10 - part["tricks_won"].sum((1, 2))
    debts, stage = part["debts"].sum(3).flatten(1) / 3, one_hot(left.long(), 11)
    facts = part["phase"], part["dealer"], part["table"].sum(2), debts, stage
    return torch.cat([on_grid(cards, slots), *facts], 1), slots, left


def on_grid(cards: Tensor, slots: Tensor) -> Tensor:
    """Move rows of 30 cards to their sorted places."""
    grid = torch.zeros(*cards.shape[:2], 32)
    return grid.scatter_(2, slots[:, None].expand_as(cards), cards).flatten(1)


def network(inputs: int, outputs: int) -> nn.Module:
    """Return a network with two hidden layers."""
    hidden = nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU()
    return nn.Sequential(*hidden, nn.Linear(WIDTH, outputs))


class Agent(nn.Module):
    """A policy that sees one seat's observation, and a critic that also sees the other hands."""

    def __init__(self) -> None:
        super().__init__()
        inputs = features(rl.VectorEnv(1).reset().observation)[0].shape[1]
        self.actor, self.critic = network(inputs, 32 + 32 + 4 + 2), network(inputs + 2 * 32, 3)

    def log_odds(self, seen: Tensor, slots: Tensor, mask: Tensor) -> Tensor:
        """Return the log probability of each action, back in the library's order."""
        suits = slots[:, SLOT % 8 == 0] // 8
        pulls = torch.tensor([68, 69]).expand(len(slots), 2)
        outputs = torch.cat([slots, 32 + slots, 64 + suits, pulls], 1)
        scores: Tensor = self.actor(seen).gather(1, outputs)
        return scores.masked_fill(~mask, -1e9).log_softmax(1)

    def values(self, seen: Tensor, hidden: Tensor, left: Tensor) -> Tensor:
        """Return each seat's expected share of the remaining tricks, the seat to move first."""
        shares: Tensor = self.critic(torch.cat([seen, hidden], 1)).softmax(1)
        return left[:, None] * shares

    @torch.no_grad()
    def choose(self, observation: NDArray[np.int8], mask: NDArray[np.bool_]) -> int:
        """Return the likeliest action. This is the policy that `Encoder.bot` takes."""
        seen, slots, _ = features(observation[None])
        return int(self.log_odds(seen, slots, torch.from_numpy(mask[None])).argmax())


@torch.no_grad()
def collect(agent: Agent, env: rl.VectorEnv, step: rl.Step) -> tuple[dict[str, Tensor], rl.Step]:
    """Play `STEPS` steps. Return the rollout with its advantages, and the last step."""
    rows = []
    for number in range(STEPS + 1):
        seen, slots, left = features(step.observation)
        hidden = on_grid(torch.from_numpy(env.hidden()).float().view(-1, 2, 30), slots)
        seats = (torch.from_numpy(step.player).long()[:, None] + torch.arange(3)) % 3
        row = {"seen": seen, "slots": slots, "left": left, "hidden": hidden, "seats": seats}
        row["value"] = agent.values(seen, hidden, left).gather(1, seats.argsort(1))
        rows.append(row)
        if number < STEPS:
            row["mask"] = torch.from_numpy(step.action_mask)
            log_odds = agent.log_odds(seen, slots, row["mask"])
            row["action"] = torch.multinomial(log_odds.exp(), 1)
            row["old"] = log_odds.gather(1, row["action"])
            step = env.step(row["action"][:, 0].numpy())
            row["reward"] = torch.from_numpy(step.rewards)

    # Returns are kept for all three seats, since a trick is often won on another seat's move.
    advantage, after = torch.zeros(env.num_envs, 3), rows.pop()
    for row in reversed(rows):
        same_round = (after["left"] <= row["left"])[:, None]
        later = same_round * (after["value"] + LAMBDA * advantage)
        advantage = row["reward"] + later - row["value"]
        row["target"] = (row["value"] + advantage).gather(1, row["seats"])
        row["advantage"], after = advantage.gather(1, row["seats"][:, :1]), row
    return {name: torch.cat([row[name] for row in rows]) for name in rows[0]}, step


def learn(
    agent: Agent, optimizer: torch.optim.Optimizer, played: dict[str, Tensor], bonus: float
) -> None:
    """Make one pass of PPO over the steps just played, with a `bonus` for entropy."""
    for picks in torch.split(torch.randperm(len(played["seen"])), BATCH):
        batch = {name: column[picks] for name, column in played.items()}
        values = agent.values(batch["seen"], batch["hidden"], batch["left"])
        loss = (values - batch["target"]).square().mean()

        # A forced move teaches the policy nothing.
        has_choice = (batch["mask"].sum(1) > 1).nonzero()[:, 0]
        batch = {name: column[has_choice] for name, column in batch.items()}
        log_odds = agent.log_odds(batch["seen"], batch["slots"], batch["mask"])
        ratio = (log_odds.gather(1, batch["action"]) - batch["old"]).exp()
        advantage = (batch["advantage"] - batch["advantage"].mean()) / batch["advantage"].std()
        loss -= torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
        loss += bonus * (log_odds.exp() * log_odds).sum(1).mean()

        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()


def train(minutes: float, seed: int, bars: Progress) -> tuple[Agent, int]:
    """Train for some minutes of CPU time, and return the agent and how many steps it played."""
    torch.manual_seed(seed)
    agent, env = Agent(), rl.VectorEnv(GAMES, reward="trick")
    optimizer = torch.optim.Adam(agent.parameters(), fused=True)
    step, steps = env.reset(seed=seed), 0
    bar, start = bars.add_task("Training", total=1), time.process_time()
    while (done := (time.process_time() - start) / (60 * minutes)) < 1:
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - done)
        played, step = collect(agent, env, step)
        learn(agent, optimizer, played, ENTROPY * (1 - done))
        steps += GAMES * STEPS
        bars.update(bar, completed=done)
    bars.update(bar, completed=1)
    return agent, steps


def main() -> None:
    """Read the flags, train, and play the match."""
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=9, help="of CPU, to train (default: 9)")
    parser.add_argument("--games", type=int, default=300, help="seeds in the match (default: 300)")
    parser.add_argument("--seed", type=int, default=0, help="for the training (default: 0)")
    parser.add_argument("--save", type=Path, help="a file for the weights")
    flags = parser.parse_args()
    # Check the flags now, so that a mistake does not waste the training.
    if not (0 < flags.minutes < float("inf") and flags.games > 0 and 0 <= flags.seed < 2**64):
        parser.error("--minutes and --games must be above 0, and --seed from 0 to 2**64 - 1")
    try:
        if flags.save:
            flags.save.open("ab").close()
    except OSError as error:
        parser.error(f"--save: {error}")

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Arithmetic on tiny gradients is very slow.
    with Progress(console=Console(stderr=True)) as bars:
        agent, steps = train(flags.minutes, flags.seed, bars)
        if flags.save:
            torch.save(agent.state_dict(), flags.save)
        bar = bars.add_task("Match")
        result = arena.compare(
            ENCODER.bot(agent.choose),
            bots.HeuristicBot(),
            games=flags.games,
            progress=lambda done, total: bars.update(bar, completed=done, total=total),
        )
    print(
        f"After {steps:,} steps, it takes {result.tricks_per_round:.2f} ± {result.margin:.2f} "
        f"tricks a round against two HeuristicBots (95% interval; par 3.33), "
        f"and wins {result.win_rate:.0%} of games (par 33%)."
    )


if __name__ == "__main__":
    main()
