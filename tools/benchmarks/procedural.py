"""Procedural meshes and textures for the benchmark's scenes, as OBJ text and PNG bytes."""

import random
import struct
import zlib
from math import cos, exp, hypot, sin, sqrt, tau


def unit(v):
    length = hypot(*v)
    return [x / length for x in v]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def difference(a, b):
    return [x - y for x, y in zip(a, b)]


def surface(point, columns, rows, color=lambda u, v: ()):
    """The surface point(u, v) over the unit square, as 2 × columns × rows triangles."""
    lines = []
    for row in range(rows + 1):
        for column in range(columns + 1):
            u, v = column / columns, row / rows
            p = point(u, v)
            normal = cross(difference(point(u + 1e-5, v), p), difference(point(u, v + 1e-5), p))
            lines.append("v " + " ".join(f"{x:.6f}" for x in (*p, *color(u, v))))
            lines.append(f"vt {u:.6f} {v:.6f}")
            lines.append("vn {:.4f} {:.4f} {:.4f}".format(*unit(normal)))
    for row in range(rows):
        for column in range(columns):
            a = row * (columns + 1) + column + 1
            b, c, d = a + 1, a + columns + 2, a + columns + 1
            lines.append(f"f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")
            lines.append(f"f {a}/{a}/{a} {c}/{c}/{c} {d}/{d}/{d}")
    return "\n".join(lines) + "\n"


def knot(u, v):
    """A thick trefoil, about 2.6 across."""

    def spine(t):
        radius = 0.72 + 0.32 * cos(3 * t)
        return [radius * cos(2 * t), radius * sin(2 * t), 0.42 * sin(3 * t)]

    center = spine(tau * u)
    along = unit(difference(spine(tau * u + 1e-4), center))
    side = unit(cross(along, [0, 0, 1]))
    up = cross(side, along)
    return [c + 0.26 * (s * cos(tau * v) + w * sin(tau * v)) for c, s, w in zip(center, side, up)]


def quad(u, v):
    """One unit square, facing +Z."""
    return [u - 0.5, v - 0.5, 0]


def ripples(u, v):
    return [u - 0.5, v - 0.5, 0.01 * sin(40 * u) * sin(25 * v)]


def strip(u, v):
    return [u - 0.5, v - 0.5, 0.15 * sin(u * tau / 2) + 0.3 * (1 - v * v)]


def noise(side, cells, seed):
    """Rows of tiling value noise from 0 to 1: `cells` across, with detail down to two texels."""
    rng = random.Random(seed)

    def doubled(rows):
        for a, b in zip(rows, rows[1:] + rows[:1]):
            yield [0.75 * x + 0.25 * y for x, y in zip(a, b)]
            yield [0.25 * x + 0.75 * y for x, y in zip(a, b)]

    rows, amplitude = [[0.0] * cells] * cells, 1.0
    while len(rows) < side:
        rows = [[x + amplitude * rng.random() for x in row] for row in rows]
        rows = list(doubled(list(zip(*doubled(rows)))))
        amplitude *= 0.62
    low, high = min(map(min, rows)), max(map(max, rows))
    return [[(x - low) / (high - low) for x in row] for row in rows]


def png(side, color):
    """An RGB file of color(x, y), whose channels run from 0 to 1."""
    rows = []
    for y in range(side):
        row = bytes(int(255 * c + 0.5) for x in range(side) for c in color(x, y))
        rows.append(b"\1" + bytes((a - b) & 255 for a, b in zip(row, bytes(3) + row)))  # Sub filter

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    chunks = [header, b"IDAT" + zlib.compress(b"".join(rows)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def textures(side):
    """PNG files by name."""
    coarse, fine = noise(side, 8, seed=1), noise(side, 32, seed=2)
    glazes = [(0.95, 0.55, 0.3), (0.3, 0.65, 0.7), (0.95, 0.9, 0.75), (0.5, 0.7, 0.35)]
    tile = side // 8

    def tiles(x, y):
        grout = min(x % tile, y % tile) < tile // 16
        glaze = (0.3, 0.27, 0.25) if grout else glazes[(x // tile + 3 * (y // tile)) % 4]
        return [c * (0.55 + 0.45 * fine[y][x]) for c in glaze]

    def ice(x, y):
        vein = exp(-30 * abs(coarse[x][y] - 0.5)) * 0.5 + 0.5 * fine[y][x]
        return 0.35 + 0.65 * vein, 0.6 + 0.4 * vein, 0.8 + 0.2 * vein

    def bumps(x, y):
        slope = fine[y][x - 2] - fine[y][x], fine[y][x] - fine[y - 2][x]
        return [0.5 + 0.5 * c for c in unit([*slope, 40 / side / 2 + 0.1])]

    def matcap(x, y):
        nx, ny = 2 * x / side - 1, 1 - 2 * y / side
        lit = max(0, -0.4 * nx + 0.6 * ny + 0.69 * sqrt(max(0, 1 - nx * nx - ny * ny)))
        return [min(1, c * (0.15 + 0.6 * lit + 0.25 * fine[y][x]) + lit**40) for c in (1, 0.7, 0.4)]

    return {
        "tiles.png": png(side, tiles),
        "ice.png": png(side, ice),
        "bumps.png": png(side, bumps),
        "matcap.png": png(side, matcap),
        "dissolve.png": png(side, lambda x, y: [coarse[y][x]] * 3),
        "flow.png": png(side, lambda x, y: (coarse[y][x], fine[y][x], 0)),
    }
