"""The state machine: states, legality, transitions, chance, views and sampling."""
