"""The rulebook, as plain functions.

A few other modules repeat a law for speed. Each names the test that checks it against the law.
"""
