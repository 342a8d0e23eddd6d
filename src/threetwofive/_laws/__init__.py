"""The rulebook, as plain functions. Each rule is stated here and nowhere else."""
