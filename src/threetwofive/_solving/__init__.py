"""The workings of `solver`, and of claims.

`ending` and `diagrams` set a puzzle up, and `problem` puts it to `search`, which draws on
`holdings`, `bounds` and `ordering`. `claiming` stands apart, since it may not see every hand.

The search has bits of its own for the cards: a higher bit is a higher card, and trumps are highest.
Seat 0 is the one being solved for, and seats 1 and 2 play together against it.

Each answer comes with the cards whose ranks *mattered*, which are the top few of each suit. It
holds as well wherever those cards have the same owners and the hands have the same suit lengths.
This is the partition search of bridge solvers. Nothing is kept from one problem to the next.
"""
