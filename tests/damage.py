"""Strategies for JSON, whole and damaged."""

import copy

from hypothesis import strategies as st

ODD_VALUES = [
    None,
    True,
    1.0,
    -1,
    0,
    11,
    10**30,
    "",
    "A",
    "AS",
    "7D",
    "play",
    "\ud800",
    [],
    {},
    [[]],
]

ANY_JSON = st.recursive(
    st.sampled_from(ODD_VALUES) | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["type", "seat", "move", "revision", "x"]), inner)
    ),
    max_leaves=6,
)


def paths(data, path=()):
    yield path
    children = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data)
        if isinstance(data, list)
        else ()
    )
    for key, child in children:
        yield from paths(child, (*path, key))


def at(data, path):
    for key in path:
        data = data[key]
    return data


def changed(data, path, value=...):
    """Return a copy with `value` at `path`, or with nothing there."""
    if not path:
        return None if value is ... else value
    data = copy.deepcopy(data)
    parent = at(data, path[:-1])
    if value is ...:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return data


def damaged(data):
    """Generate `data` with one part dropped, replaced, or copied from elsewhere in it."""
    places = st.sampled_from(list(paths(data)))
    values = st.just(...) | ANY_JSON | places.map(lambda path: at(data, path))
    return st.builds(changed, st.just(data), places, values)
