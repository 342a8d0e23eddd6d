"""The workings of `notation`, `records` and `wire`."""
