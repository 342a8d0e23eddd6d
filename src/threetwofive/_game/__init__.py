"""The state machine: states, legality, transitions, history, chance, views and events."""
