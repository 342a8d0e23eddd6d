"""The house rules as command-line flags."""

import argparse
from enum import Enum

import attrs

from threetwofive import ParseError, Rules, wire


def add_rules(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each field of `Rules`."""
    group = parser.add_argument_group("house rules")
    group.add_argument("--rounds", type=int, help="how many to play (3, or 1000 with a target)")
    group.add_argument("--target", type=int, help="end the game once a score reaches this")
    for name, default in attrs.asdict(Rules()).items():
        if isinstance(default, Enum):
            choices = [member.value for member in type(default)]
            flag = f"--{name.replace('_', '-')}"
            group.add_argument(flag, choices=choices, help=f"default: {default.value}")


def chosen_rules(flags: argparse.Namespace) -> dict[str, object]:
    """Return the house rules that were given as flags."""
    values = {name: getattr(flags, name) for name in attrs.fields_dict(Rules)}
    return {name: value for name, value in values.items() if value is not None}


def read_rules(parser: argparse.ArgumentParser, flags: argparse.Namespace) -> Rules:
    """Return the rules that the flags ask for, or exit with the cause."""
    try:
        return wire.rules_from_json(chosen_rules(flags))
    except ParseError as error:
        parser.error(f"--{error}")
