"""Reading the moves and the requests that players type. Start at `reader`."""
