# SPDX-License-Identifier: MIT
"""The shortcuts, whose only purpose is speed. Skip this folder on a first reading.

A shortcut returns the answer, or declines, and the library is complete when all of them decline. In
the error bounds, u = 2**-53 is one rounding; the promise of 1e-15 allows 9u.

Two helpers in _fitting, errors_and_predictions and _rounded_points, serve only a shortcut.
"""
