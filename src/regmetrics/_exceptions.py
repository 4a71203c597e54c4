# SPDX-License-Identifier: MIT
"""The one exception of our own. It stands alone so that every other module can raise it."""


class UndefinedError(ValueError):
    """The question has no answer: the mean of no data, say, or the slope over a constant x."""

    __module__ = __package__  # tracebacks show the name that users import
