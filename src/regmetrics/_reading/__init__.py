# SPDX-License-Identifier: MIT
"""From what users pass to plain columns of builtin numbers, or to a message."""
