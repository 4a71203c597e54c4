# SPDX-License-Identifier: MIT
"""What fits need besides their formulas: the solve, new points, chances, printing and storage."""
