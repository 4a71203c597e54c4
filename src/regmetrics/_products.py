# SPDX-License-Identifier: MIT
"""The sums of products that a least-squares fit is solved from.

For the columns 1, x₁, …, xₚ, y, a fit needs Σ w·a·b for every pair, and nothing more of the data.
The sums are integers, with one scale for each column. The scale of the weights cancels out of
every result, so it is kept only while blocks are added up.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from math import frexp, lcm, ldexp
from operator import mul
from typing import NamedTuple, TypeAlias

from ._columns import Block, Column, Weights, aligned, suit_floats
from ._dot import dot, dot_operands, two_part_dot
from ._exact import integers


class Products(NamedTuple):
    """sums[i][j], for j ≤ i, is Σ w·(column i)·(column j) times the three scales."""

    sums: list[list[int]]
    scales: list[int]
    weight_scale: int = 1
    exact: bool = True


OfBlock: TypeAlias = Callable[[Sequence[Block], Block | None], Products]


def products(of_block: OfBlock, columns: Sequence[Column], weights: Weights | None) -> Products:
    """Add up the products of all the blocks."""
    return reduce(_add, (of_block(blocks, w) for blocks, w in aligned(columns, weights)))


def exact_products(blocks: Sequence[Block], w: Block | None) -> Products:
    """Return the products of 1 and the blocks."""
    columns, scales = zip(*map(integers, blocks))
    weights, weight_scale = integers(w) if w else ((), 1)
    sums = [[sum(weights) if w else len(columns[0])]]
    for i, column in enumerate(columns):
        weighted = list(map(mul, weights, column)) if w else column
        sums.append([sum(weighted), *[dot(weighted, other) for other in columns[: i + 1]]])
    return Products(sums, [1, *scales], weight_scale)


def close_products(blocks: Sequence[Block], w: Block | None) -> Products:
    """Return the same within DOT_ERROR, from floats, which is several times quicker."""
    if w or not suit_floats(*blocks):
        return exact_products(blocks, w)
    n = len(blocks[0].values)
    columns = [[1.0] * n, *map(dot_operands, blocks)]
    parts = [[(float(n), 0.0)]]
    parts += [[two_part_dot(a, b) for b in columns[: i + 1]] for i, a in enumerate(columns) if i]
    squares = [row[-1][0] for row in parts]
    if not all(1e-200 < total < 1e200 for total in squares):
        return exact_products(blocks, w)
    # Scales that make each Σa² at least 2**110, so that rounding to integers loses nothing more.
    shifts = [max(0, 56 - frexp(total)[1] // 2) for total in squares]
    sums = [
        [
            round(ldexp(high, i + j)) + round(ldexp(low, i + j))
            for (high, low), j in zip(row, shifts)
        ]
        for row, i in zip(parts, shifts)
    ]
    return Products(sums, [1 << shift for shift in shifts], exact=False)


def power_products(degree: int, blocks: Sequence[Block], w: Block | None) -> Products:
    """Return the products of 1, x, x², … and y. Most repeat, since xⁱ·xʲ depends only on i + j."""
    (x, x_scale), (y, y_scale) = map(integers, blocks)
    weights, weight_scale = integers(w) if w else ([1] * len(x), 1)
    term, powers, with_y = weights, [], []
    for k in range(2 * degree + 1):
        term = list(map(mul, term, x)) if k else term
        powers.append(sum(term))
        if k <= degree:
            with_y.append(dot(term, y))
    sums = [powers[i : 2 * i + 1] for i in range(degree + 1)]
    sums.append([*with_y, dot(list(map(mul, weights, y)), y)])
    return Products(sums, [*(x_scale**k for k in range(degree + 1)), y_scale], weight_scale)


def _add(a: Products, b: Products) -> Products:
    scales, weight_scale = list(map(lcm, a.scales, b.scales)), lcm(a.weight_scale, b.weight_scale)

    def rescaled(part: Products) -> list[list[int]]:
        up = [new // old for new, old in zip(scales, part.scales)]
        rows_up = [factor * (weight_scale // part.weight_scale) for factor in up]
        return [[s * i * j for s, j in zip(row, up)] for row, i in zip(part.sums, rows_up)]

    sums = [[s + t for s, t in zip(*rows)] for rows in zip(rescaled(a), rescaled(b))]
    return Products(sums, scales, weight_scale, a.exact and b.exact)
