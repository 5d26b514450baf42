#!/usr/bin/env python3
"""Checks that softshade and Mesa's llvmpipe draw the same pictures, then times them side by side.

Prints Markdown. Exit status: 0 fine, 1 pictures disagree, 2 a program failed or refused a scene.
"""

import argparse
import hashlib
import json
import os
import re
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean

sys.dont_write_bytecode = True
import make_scenes
from contenders import Failure, Llvmpipe, Softshade, wall_and_cpu_ms

HERE = Path(__file__).resolve().parent
PARTS = ["agreement", "frames", "threads", "process", "sequence"]
BURST_MS = 200  # of frames, in one turn of one contender
SEQUENCE_FRAMES = 30

# The share of pixels that may be off by more than 2 levels, and the mean error in levels.
EXACT_LIMITS = (0.001, 0.05)
# The pictures that are timed only have to show the same scene. In them llvmpipe filters and blends
# in 8 bits and estimates mip levels, which puts up to 8 % of a normal-mapped picture off.
TIMED_LIMITS = (0.1, 1)
PLAIN_LIMITS = (0.2, 2.5)  # the whole-process peer also makes its own mip levels and tangents


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("scenes", nargs="*", type=Path, help="scene files, in place of the generated ones")
    add("-k", "--filter", default="", metavar="REGEX", help="only scenes whose name matches")
    add("--build", type=Path, default=HERE.parents[1] / "build", help="the build folder")
    add("--mesa", type=Path, action="append", default=[], metavar="PREFIX",
        help="another Mesa to time besides the system's; the faster counts, scene by scene")
    add("--threads", type=int, default=min(2, len(os.sched_getaffinity(0))))
    add("--rounds", type=int, default=3, help="turns that each contender gets at each scene")
    add("--parts", default=",".join(PARTS), help="some of %(default)s")
    add("--save", type=Path, metavar="FILE", help="keep llvmpipe's times")
    add("--reuse", type=Path, metavar="FILE", help="take llvmpipe's times from a saved run")
    arguments = parser.parse_args()
    arguments.parts = arguments.parts.split(",")
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"unknown part {min(unknown)}")
    if not 1 <= arguments.threads <= len(os.sched_getaffinity(0)) or arguments.rounds < 1:
        parser.error("--threads runs from 1 to the number of cores, and --rounds from 1")
    return arguments


def generated_scenes(build):
    """Written again whenever the generator has changed."""
    folder = build / "benchmark/scenes"
    version = digest(HERE / "make_scenes.py") + digest(HERE / "procedural.py")
    stamp = folder / "version"
    if not stamp.exists() or stamp.read_text() != version:
        print(f"Writing the scenes to {folder}", file=sys.stderr)
        make_scenes.write(folder)
        stamp.write_text(version)
    return [folder / f"{name}.toml" for name in make_scenes.scenes()]


def digest(file):
    return hashlib.sha256(file.read_bytes()).hexdigest()[:16]


class Disagreement(Exception):
    """The two renderers drew different pictures."""


def within(errors, limits):
    return all(error <= limit for error, limit in zip(errors, limits))


def row(*cells):
    print("| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |", flush=True)


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    print("|---|" + "---:|" * (len(columns) - 1))


def times(ratio):
    return f"{ratio:.2f}×"


def summary(label, combine, columns):
    """A last row. Each column is a list of ratios, or None."""
    row(f"**{label}**", *(f"**{times(combine(ratios))}**" if ratios else "" for ratios in columns))


class Comparison:
    def __init__(self, arguments, scenes, scratch):
        self.arguments, self.scenes, self.scratch = arguments, scenes, scratch
        self.build = arguments.build.resolve()
        self.saved = json.loads(arguments.reuse.read_text()) if arguments.reuse else {}
        self.ours = self.softshade()
        self.mesas = [
            self.named(Llvmpipe.make(self.build, arguments.threads, prefix and prefix.resolve()))
            for prefix in [None, *arguments.mesa]]
        self.isas = [self.softshade(isa) for isa in ("avx512", "avx2") if self.runs(isa)]
        self.isas = self.isas or [self.ours]

    def softshade(self, isa=None, threads=None):
        return Softshade.make(self.build, threads or self.arguments.threads, isa)

    def empty_scene(self):
        scene = self.scratch / "empty.toml"
        scene.write_text("[image]\nsize = [8, 8]\n")
        return scene

    def runs(self, isa):
        try:
            return bool(self.softshade(isa).bench(self.empty_scene(), 1))
        except Failure:
            return False

    def named(self, mesa):
        driver = mesa.bench(self.empty_scene(), 1)["driver"]
        print(f"- {driver}")
        return replace(mesa, name=re.search(r"Mesa (\d+\.\d+)", driver)[1])

    def race(self, contenders, measure):
        """Each one's best result. They take turns, so that a noisy moment hits them all."""
        rounds = [[measure(each) for each in contenders] for _ in range(self.arguments.rounds)]
        return [min(results) for results in zip(*rounds)]

    def frame_timer(self, scene):
        latest = {}

        def median_frame_ms(contender):
            frames = min(max(round(BURST_MS / latest.get(id(contender), BURST_MS / 5)), 3), 300)
            latest[id(contender)] = contender.bench(scene, frames)["frame_ms"]
            return latest[id(contender)]

        return median_frame_ms

    def race_llvmpipe(self, part, scene, ours, measure):
        """The faster Mesa's time, its table cells, and the times of `ours`."""
        key = f"{part} {scene.name} {digest(scene)} {self.arguments.threads}"
        reused = self.arguments.reuse and key in self.saved
        results = self.race(ours if reused else ours + self.mesas, measure)
        if not reused:
            self.saved[key] = min(zip(results[len(ours):], (mesa.name for mesa in self.mesas)))
        best, version = self.saved[key]
        return best, [f"{best:.2f}" + " (saved)" * bool(reused), version], results[: len(ours)]

    def agreement(self):
        """The pictures of a scene that fails are kept."""
        table("Agreement: pixels off by more than 2 levels, and mean error in levels", "Scene",
              "Exact", *(f"As timed, {mesa.name}" for mesa in self.mesas), "Result")
        peers = [(replace(self.mesas[-1], options=("--exact",)), EXACT_LIMITS)]
        peers += [(mesa, TIMED_LIMITS) for mesa in self.mesas]
        row("*Limit*", *(f"{100 * share:g} %, {mean:g}" for _, (share, mean) in peers), "")
        passed = True
        for scene in self.scenes:
            pictures = self.scratch / scene.stem
            pictures.mkdir(exist_ok=True)
            ours = [pictures / f"{isa.name}.png" for isa in self.isas]
            for isa, picture in zip(self.isas, ours):
                isa.render(scene, picture)
            agrees, cells = len(set(map(digest, ours))) == 1, []
            for peer, limits in peers:
                theirs = pictures / f"llvmpipe-{peer.name if cells else 'exact'}.png"
                peer.render(scene, theirs)
                share, mean = self.ours.difference(theirs, ours[0])
                agrees &= within((share, mean), limits)
                cells.append(f"{100 * share:.3f} %, {mean:.3f}")
            kept = self.build / "benchmark/disagreements" / scene.stem
            if not agrees:
                shutil.copytree(pictures, kept, dirs_exist_ok=True)
            row(scene.stem, *cells, "agree" if agrees else f"**differ**: see {kept}")
            passed &= agrees
        if not passed:
            raise Disagreement("The pictures differ, so nothing was timed")

    def frames(self):
        table("Frame time, ms", "Scene", "llvmpipe", "Mesa",
              *(text for isa in self.isas for text in (isa.name, "Ratio")))
        ratios = []
        for scene in self.scenes:
            peer, cells, ours = self.race_llvmpipe("frame", scene, self.isas, self.frame_timer(scene))
            ratios.append([peer / ms for ms in ours])
            row(scene.stem, *cells, *(text for ms in ours for text in (f"{ms:.2f}", times(peer / ms))))
        columns = [None, None, *(each for column in zip(*ratios) for each in (None, column))]
        summary("Geometric mean", geometric_mean, columns)
        summary("Worst", min, columns)

    def threads(self):
        if self.arguments.threads == 1:
            return
        table("softshade's frame time by threads, ms", "Scene", 1, self.arguments.threads, "Ratio")
        ratios = []
        for scene in self.scenes:
            one, all_ = self.race([self.softshade(threads=1), self.ours], self.frame_timer(scene))
            ratios.append(one / all_)
            row(scene.stem, f"{one:.2f}", f"{all_:.2f}", times(ratios[-1]))
        summary("Geometric mean", geometric_mean, [None, None, ratios])

    def process(self):
        scenes = [scene for scene in self.scenes
                  if self.arguments.scenes or scene.name.startswith("effect_")]
        if not scenes:
            return
        table("Whole process, files in to PNG out, ms", "Scene", "llvmpipe with plain stb", "Mesa",
              "softshade", "Ratio")
        theirs, our_picture = self.scratch / "plain.png", self.scratch / "ours.png"
        ratios = []
        for scene in scenes:
            def process_ms(contender, scene=scene):
                options = [theirs, "--plain"] if isinstance(contender, Llvmpipe) else [our_picture]
                return wall_and_cpu_ms(lambda: contender.render(scene, *options))[0]

            process_ms(self.ours)
            for mesa in [] if self.arguments.reuse else self.mesas:
                process_ms(mesa)  # fills its shader cache
                if not within(self.ours.difference(theirs, our_picture), PLAIN_LIMITS):
                    raise Disagreement(f"With plain loaders, llvmpipe draws {scene.name} differently")
            peer, cells, [ours] = self.race_llvmpipe("process", scene, [self.ours], process_ms)
            ratios.append(peer / ours)
            row(scene.stem, *cells, f"{ours:.2f}", times(ratios[-1]))
        summary("Geometric mean", geometric_mean, [None, None, None, ratios])
        summary("Worst", min, [None, None, None, ratios])

    def sequence(self):
        """If encoding overlaps rendering, no core waits: a frame costs its work over the cores."""
        scene = next((each for each in self.scenes if "waterfall" in each.name), self.scenes[0])

        def per_frame(contender):
            short, long = (
                wall_and_cpu_ms(lambda: contender.render(
                    scene, self.scratch / "frame_####.png", "--frames", frames))
                for frames in (2, 2 + SEQUENCE_FRAMES))
            return [(b - a) / SEQUENCE_FRAMES for a, b in zip(short, long)]

        table(f"A PNG sequence of {scene.stem}, ms for each further frame", "Cores",
              "Rendering alone", "Rendered and written", "Cores busy", "Against one core")
        contenders = [self.softshade(threads=n) for n in sorted({1, self.arguments.threads})]
        alone = self.race(contenders, self.frame_timer(scene))
        written = self.race(contenders, per_frame)
        for contender, frame, (wall, cpu) in zip(contenders, alone, written):
            row(contender.threads, f"{frame:.2f}", f"{wall:.2f}", f"{cpu / wall:.2f}",
                times(written[0][0] / wall))


def main():
    arguments = parse_arguments()
    if not (arguments.build / "bin/softshade-llvmpipe").exists():
        raise Failure(f"build {arguments.build} with -DSOFTSHADE_LLVMPIPE=ON first")
    scenes = arguments.scenes or generated_scenes(arguments.build)
    scenes = [scene for scene in scenes if re.search(arguments.filter, scene.stem)]
    if not scenes:
        raise Failure(f"no scene's name matches {arguments.filter}")
    if len({scene.stem for scene in scenes}) < len(scenes):
        raise Failure("two scenes have the same name")

    print(f"Threads: {arguments.threads}. Turns, of which the best counts: {arguments.rounds}. "
          f"Load average before the run: {os.getloadavg()[0]:.1f}.\n")
    if arguments.reuse:
        print("**Times marked (saved) come from an earlier run: their ratios are only a guide.**\n")
    with tempfile.TemporaryDirectory() as scratch:
        comparison = Comparison(arguments, scenes, Path(scratch))
        for part in PARTS:
            if part in arguments.parts:
                getattr(comparison, part)()
    if arguments.save:
        arguments.save.write_text(json.dumps(comparison.saved, indent=1))


if __name__ == "__main__":
    try:
        main()
    except Disagreement as error:
        print(f"\n**{error}.**")
        sys.exit(1)
    except (Failure, OSError, re.error, json.JSONDecodeError) as error:
        print(f"compare_llvmpipe: {error}", file=sys.stderr)
        sys.exit(2)
