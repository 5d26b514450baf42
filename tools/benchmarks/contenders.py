"""The programs that the comparison with llvmpipe runs, and how one run of each is measured."""

import json
import os
import resource
import subprocess
import time
from dataclasses import dataclass, field, replace
from pathlib import Path


class Failure(Exception):
    """A program refused its input, or broke."""


@dataclass(frozen=True)
class Contender:
    name: str
    program: Path
    threads: int
    options: tuple = ()
    environment: dict = field(default_factory=dict)

    def run(self, *arguments, accept=(0,)):
        """Its output. It gets one core for each thread: llvmpipe would use one more for vertices."""
        cores = sorted(os.sched_getaffinity(0))[: self.threads]
        result = subprocess.run(
            [self.program, *map(str, arguments), *self.options], env=os.environ | self.environment,
            preexec_fn=lambda: os.sched_setaffinity(0, cores), capture_output=True, text=True)
        if result.returncode not in accept:
            raise Failure(result.stderr.strip() or f"{self.name} ended with {result.returncode}")
        return result.stdout


class Softshade(Contender):
    @staticmethod
    def make(build, threads, isa=None):
        options = ("--threads", str(threads)) + (("--isa", isa) if isa else ())
        return Softshade(isa or "softshade", build / "bin/softshade", threads, options)

    def render(self, scene, output, *more):
        self.run("render", scene, "-o", output, *more)

    def bench(self, scene, frames):
        return json.loads(self.run("bench", scene, "--frames", frames, "--json"))

    def difference(self, expected, actual):
        """The share of pixels that are off by more than 2 levels, and the mean error in levels."""
        text = replace(self, options=()).run(
            "diff", expected, actual, "--max-delta", 2, "--json", accept=(0, 1))
        result = json.loads(text)
        return result["pixels_over_limit"] / result["compared_pixels"], result["mean_error"]


class Llvmpipe(Contender):
    @staticmethod
    def make(build, threads, mesa=None):
        """`mesa` is the prefix of an installation to use in place of the system's."""
        environment = {
            "LP_NUM_THREADS": str(threads),
            "MESA_SHADER_CACHE_DIR": str(build / "benchmark/mesa-cache"),
        }
        if mesa:
            vendor = mesa / "share/glvnd/egl_vendor.d/50_mesa.json"
            if not vendor.is_file():
                raise Failure(f"{mesa} holds no Mesa: there is no {vendor}")
            environment["__EGL_VENDOR_LIBRARY_FILENAMES"] = str(vendor)
            environment["LD_LIBRARY_PATH"] = str(mesa / "lib")
        program = build / "bin/softshade-llvmpipe"
        return Llvmpipe(str(mesa or "system Mesa"), program, threads, (), environment)

    def render(self, scene, output, *more):
        self.run(scene, "-o", output, *more)

    def bench(self, scene, frames):
        return json.loads(self.run(scene, "--frames", frames))


def wall_and_cpu_ms(action):
    def cpu():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall_before, cpu_before = time.perf_counter(), cpu()
    action()
    return 1000 * (time.perf_counter() - wall_before), 1000 * (cpu() - cpu_before)
