# SPDX-License-Identifier: MIT
"""What fits need besides their formulas, one topic in each file. Start with unrounded.py."""
