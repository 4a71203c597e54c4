# SPDX-License-Identifier: MIT
"""From plain columns to sums, and from a formula's result to the nearest float."""
