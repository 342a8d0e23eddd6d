"""The JSON code that `records` and `wire` share.

`layout` lists the keys of every JSON object. `writing`, `reading` and `schemas` all work from that
list, so they cannot disagree.
"""
