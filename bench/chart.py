"""Draws speed ratios as bars on a logarithmic scale."""

import math
from html import escape


def bar_chart(ratios: dict[str, float]) -> str:
    left, decade, pitch = 30 + 7 * max(map(len, ratios), default=0), 110, 22
    bottom = 40 + pitch * len(ratios)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + 370}" height="{bottom + 30}"'
        ' font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="10" y="22" font-weight="bold">How many times as fast gridwalk is</text>',
    ]
    for power in range(4):
        x = left + power * decade
        parts.append(f'<path d="M{x} 34V{bottom}" stroke="#ccc"/>')
        parts.append(f'<text x="{x}" y="{bottom + 18}" text-anchor="middle">{10**power}</text>')
    for row, (label, ratio) in enumerate(ratios.items()):
        y = 40 + row * pitch
        length = round(decade * math.log10(ratio))
        parts += [
            f'<text x="10" y="{y + 13}">{escape(label)}</text>',
            f'<path d="M{left} {y}h{length}v17H{left}z" fill="#2b6cb0"/>',
            f'<text x="{left + max(length, 0) + 6}" y="{y + 13}">{ratio:.1f}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
