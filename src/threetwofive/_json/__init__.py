"""The workings of `records` and `wire`."""
