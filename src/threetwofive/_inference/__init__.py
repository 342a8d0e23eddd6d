"""From a view back to a state that it could have come from.

`evidence` says what the view proves, `dealing` deals hands that fit, `tracing` finds how the
exchanges could have led to them, with `divisions` and `routes` for the hard cases, and
`rebuilding` replays that story through the engine.

Seats here are their places, 0 to 2, and a hand includes the cards already played from it.
"""
