"""Draws recall against time as an SVG picture."""

from math import log10

_WIDTH, _HEIGHT, _MARGIN = 600, 340, 56
_TIMES, _RECALLS = (1, 10, 100, 1000), (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_LONGEST = 5000
_OURS, _THEIRS, _GRID = "#bf4a26", "#5b6770", "#e6e0d8"


def svg(points: dict[str, tuple[float, float]]) -> str:
    """`points` holds each system's milliseconds and recall@10. Ours are named "… stage(s)"."""
    left, right, top, bottom = _MARGIN, _WIDTH - 20, 20, _HEIGHT - _MARGIN

    def x(milliseconds: float) -> int:
        return round(left + (right - left) * log10(milliseconds) / log10(_LONGEST))

    def y(recall: float) -> int:
        return round(
            bottom - (bottom - top) * (recall - _RECALLS[0]) / (_RECALLS[-1] - _RECALLS[0])
        )

    shapes = ['<rect width="100%" height="100%" fill="white"/>']
    for each in _TIMES:
        shapes.append(f'<path d="M{x(each)} {top}V{bottom}" stroke="{_GRID}"/>')
        shapes.append(f'<text x="{x(each)}" y="{bottom + 18}">{each} ms</text>')
    for each in _RECALLS:
        shapes.append(f'<path d="M{left} {y(each)}H{right}" stroke="{_GRID}"/>')
        shapes.append(f'<text x="{left - 16}" y="{y(each) + 4}">{each}</text>')
    for name, (milliseconds, recall) in points.items():
        colour, label = (_OURS, f"Dianji, {name}") if "stage" in name else (_THEIRS, name)
        at_x, at_y = x(milliseconds), y(recall)
        shapes.append(f'<circle cx="{at_x}" cy="{at_y}" r="6" fill="{colour}"/>')
        shapes.append(f'<text x="{at_x}" y="{at_y - 12}" fill="{colour}">{label}</text>')
    middle_x, middle_y = (left + right) // 2, (top + bottom) // 2
    shapes.append(f'<text x="{middle_x}" y="{_HEIGHT - 12}">median search, with encoding</text>')
    shapes.append(f'<text transform="translate(16 {middle_y}) rotate(-90)">mean recall@10</text>')
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        'font-family="sans-serif" font-size="13" text-anchor="middle" fill="#333">'
    )
    return "\n".join([opening, *shapes, "</svg>\n"])
