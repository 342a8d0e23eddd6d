"""The pictures behind `threetwofive.svg`.

No picture has an id or a style sheet, so any number of them can share one HTML page.
"""
