#!/usr/bin/env python3
"""Times `softshade render` and takes its peak memory, at a usual size and at ten times that.

Prints Markdown. usage: scaling.py [BUILD_FOLDER]
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from procedural import knot, surface

root = Path(__file__).resolve().parents[2]
program = Path(sys.argv[1] if len(sys.argv) > 1 else root / "build").resolve() / "bin/softshade"

ICE = """
[image]
size = [1920, 1080]
[material.m]
shader = "Custom/Freeze"
_FreezeRate = 0.5
_MainTex = "builtin:checker"
_IceTex = "builtin:ice"
_DisolveTex = "builtin:dissolve"
_IceNormalMap = "builtin:ice_normal"
"""

VEILS = """
[image]
size = [1920, 1080]
[camera]
position = [0, 0, -1]
[material.m]
shader = "Unlit/Color"
blend = "SrcColor OneMinusSrcColor"
cull = "off"
"""


def objects(mesh, count):
    side = round(count**0.5)
    return "".join(f'[[object]]\nmesh = "{mesh}"\nmaterial = "m"\n'
                   f"position = [{i % side * 2}, {i // side * 1.1:.1f}, 0]\n" for i in range(count))


def write_inputs(folder):
    for name, columns, rows in [("1k", 50, 10), ("100k", 500, 100), ("1m", 2000, 250)]:
        (folder / f"{name}.obj").write_text(surface(knot, columns, rows))
        (folder / f"{name}.toml").write_text(ICE + objects(f"{name}.obj", 1))
    for count in 1000, 10000:
        (folder / f"knots{count}.toml").write_text(ICE + objects("1k.obj", count))
        (folder / f"cubes{count * 10}.toml").write_text(ICE + objects("cube", count * 10))
        (folder / f"veils{count}.obj").write_text("v -9 -2 0\nv 9 -2 0\nv 0 9 0\n" + "f 1 2 3\n" * count)
        (folder / f"veils{count}.toml").write_text(VEILS + objects(f"veils{count}.obj", 1))


def measure(folder, call):
    """The best of up to three runs."""
    output = "frame_####.png" if "--frames" in call else "out.png"
    runs = []
    while len(runs) < 3 and sum(seconds for seconds, _ in runs) < 3:
        start = time.perf_counter()
        process = subprocess.Popen([program, "render", *call.split(), "-o", output], cwd=folder,
                                   stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"softshade render {call} failed")
        runs.append((time.perf_counter() - start, usage.ru_maxrss / 1024))
    return "{:.2f} s, {:.0f} MB".format(*min(runs))


ROWS = [
    ("Pixels: 2 million", "100k.toml", "100k.toml --size 6072x3415"),
    ("Triangles: 100,000", "100k.toml", "1m.toml"),
    ("Objects: 10,000 cubes", "cubes10000.toml", "cubes100000.toml"),
    ("Instances: 1,000 of 1,000 triangles", "knots1000.toml", "knots10000.toml"),
    ("Full-screen blended triangles: 1,000", "veils1000.toml", "veils10000.toml"),
    ("Frames: 10", "100k.toml --frames 10", "100k.toml --frames 100"),
]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        # In another process, since a child starts out with its parent's peak memory.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_inputs, Path(name)).result()
        print("| Usual size | Usual | Ten times |\n|---|---|---|")
        for label, usual, tenfold in ROWS:
            print(f"| {label} | {measure(name, usual)} | {measure(name, tenfold)} |", flush=True)
