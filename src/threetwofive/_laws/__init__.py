"""The rulebook, as plain functions.

A few places restate a law for speed. Each names the test that holds it to the law.
"""
