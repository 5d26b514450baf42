#!/usr/bin/env python3
"""Times `softshade diff`, beside odiff if it is given, and `softshade test`, as whole processes."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]

SCENE = """
[image]
size = [512, 512]
[camera]
background = "#1a1f29"
[material.ice]
shader = "Custom/Freeze"
_MainTex = "{assets}/tiles.png"
_IceTex = "{assets}/ice.png"
_DisolveTex = "{assets}/dissolve.png"
_IceNormalMap = "{assets}/bumps.png"
_FreezeRate = 0.5
[[object]]
mesh = "{assets}/{mesh}"
material = "ice"
rotation = [10, {turn}, 0]
"""


def run(command, statuses=(0,)):
    """Returns its seconds and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    with process.stderr:
        messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise SystemExit(f"exit status {process.returncode}: {command}\n{messages}")
    return seconds, usage.ru_maxrss / 1024


def median_milliseconds(commands, runs):
    """The commands take turns, so that a busy machine slows all of them alike."""
    rounds = [[run(*command)[0] for command in commands] for _ in range(runs)]
    return [1000 * statistics.median(times) for times in zip(*rounds)]


def time_diff(arguments):
    print("| Pair | Picture | softshade, ms | odiff, ms | Ratio |\n|---|---|--:|--:|--:|")
    for size in ["1920x1080", "3840x2160"]:
        render = [arguments.softshade, "render", arguments.scene, "--size", size]
        run([*render, "-o", "expected.png"])
        run([*render, "-o", "different.png", "--set", "light.rotation=[40, -20, 0]"])
        shutil.copy("expected.png", "equal.png")
        for pair, ours, theirs in [("equal", 0, 0), ("different", 1, 22)]:
            for picture in [[], ["diff.png"]]:
                files = ["expected.png", f"{pair}.png"]
                output = ["-o", *picture] if picture else []
                commands = [([arguments.softshade, "diff", *files, *output], [ours])]
                if arguments.odiff:
                    commands.append(([arguments.odiff, *files, *picture, "--threshold=0"], [theirs]))
                times = median_milliseconds(commands, arguments.runs)
                peer = f"{times[1]:.1f} | {times[1] / times[0]:.2f}" if arguments.odiff else "|"
                print(f"| {size}, {pair} | {'yes' if picture else 'no'} | {times[0]:.1f} | {peer} |")


def time_suite(arguments):
    print("| Scenes of 512x512 | Run | Seconds | Peak MB |\n|--:|---|--:|--:|")
    for count in arguments.counts:
        scenes = Path(f"scenes_{count}")
        scenes.mkdir()
        for i in range(count):
            (scenes / f"{i}.toml").write_text(SCENE.format(
                assets=PROJECT / "tests/conformance", mesh=["knot.obj", "sphere.obj"][i % 2],
                turn=360 * i / count))
        test = [arguments.softshade, "test", scenes, "--references", f"references_{count}"]
        failing = [*test, "--set", "material.ice._FreezeRate=0.6", "--report", "report"]
        for name, command, status in [("writing the references", [*test, "--update"], 0),
                                      ("all pass", test, 0),
                                      ("all fail, with a report", failing, 1)]:
            seconds, megabytes = run(command, [status])
            print(f"| {count} | {name} | {seconds:.2f} | {megabytes:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--softshade", type=os.path.abspath, default=PROJECT / "build/bin/softshade")
    benchmarks = parser.add_subparsers(required=True)
    diff = benchmarks.add_parser("diff", help="equal and different pairs at 1080p and 4K")
    diff.add_argument("--odiff", type=os.path.abspath, help="the native binary of npm's odiff-bin")
    diff.add_argument("--scene", type=os.path.abspath, default=PROJECT / "scenes/freeze.toml")
    diff.add_argument("--runs", type=int, default=11)
    diff.set_defaults(benchmark=time_diff)
    suite = benchmarks.add_parser("suite", help="many scenes that share their assets")
    suite.add_argument("counts", type=int, nargs="*", default=[200, 2000])
    suite.set_defaults(benchmark=time_suite)

    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        arguments.benchmark(arguments)


if __name__ == "__main__":
    main()
