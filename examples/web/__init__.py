"""A table in the browser. Start it with `python -m examples.web`."""
