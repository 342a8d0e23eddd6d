"""The workings of `solver`: suits in relative ranks, and the search over them."""
