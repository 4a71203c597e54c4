"""Draw the picture of the README's lesson. To redraw it: python tests/lesson_picture.py"""

from pathlib import Path

import regmetrics as rm

PATH = Path(__file__).parents[1] / ".github/lesson.svg"
X, Y = [1, 2, 3, 4, 5, 6], [5, 4, 6, 5, 6, 7]


def at(x, y):
    """Return a point's place in a panel, in pixels."""
    return round(10 + 44 * x, 1), round(335 - 40 * y, 1)


def text(x, y, words):
    return '<text x="{}" y="{}">{}</text>'.format(*at(x, y), words)


def path(points, style):
    steps = " ".join("{},{}".format(*at(*point)) for point in points)
    return f'<polyline points="{steps}" fill="none" {style}/>'


def panel(name, y_pred):
    yield text(3.5, 7.8, f"{name}: squared error {rm.squared_error(Y, y_pred):.2f}")
    yield path([(0.5, 7.4), (0.5, 3.5), (6.5, 3.5)], 'stroke="#888"')
    yield from (text(x, 3.05, x) for x in X)
    yield from (text(0.25, y - 0.1, y) for y in range(4, 8))
    yield path(zip(X, y_pred), 'stroke="#1f6fb2" stroke-width="2"')
    for x, y, y_hat in zip(X, Y, y_pred):
        yield path([(x, y), (x, y_hat)], 'stroke="#c33" stroke-width="2" stroke-dasharray="3"')
        yield '<circle cx="{}" cy="{}" r="4"/>'.format(*at(x, y))


def picture():
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="225" font-size="13"'
        ' font-family="sans-serif" text-anchor="middle">',
        '<rect width="640" height="225" fill="white"/>',
        *panel("mean line", [rm.mean(Y)] * len(Y)),
        '<g transform="translate(320)">',
        *panel("best-fit line", rm.fit_line(X, Y).predict(X)),
        "</g></svg>\n",
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    PATH.write_text(picture(), "utf-8")
