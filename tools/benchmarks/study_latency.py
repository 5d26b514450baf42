#!/usr/bin/python3
"""Times the study page in headless Chromium, from a slider's input event to its picture.

    tools/benchmarks/study_latency.py build/bin/softshade [SCENE [KEY]]

"drawn" ends when the pixels are on the canvas, and "painted" once the browser has made its next
frame.
"""

import os
import pathlib
import statistics
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]

MEASURE = """
const [key, done] = arguments;
const slider = document.querySelector(`[data-key="${key}"] [type=range]`);
const pause = () => new Promise(resolve => setTimeout(resolve, 40 + 20 * Math.random()));
const times = [];
(async () => {
  for (let i = 0; i < 60; ++i) {
    do await pause(); while (picture.ariaBusy === 'true');
    const frame = new Promise(resolve => picture.addEventListener('frame', resolve, {once: true}));
    const start = performance.now();
    slider.value = slider.max * (i + 1) / 60;
    slider.dispatchEvent(new Event('input'));
    await frame;
    const drawn = performance.now() - start;
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    const rendered = Number(document.getElementById('speed').textContent.match(/([\\d.]+) ms/)[1]);
    times.push([rendered, drawn, performance.now() - start]);
  }
  done(times);
})();
"""


def main(softshade, scene=ROOT / "scenes/freeze.toml", key="material.ice._FreezeRate"):
    os.environ["SOFTSHADE"] = softshade
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(ROOT / "tests/browser"))
    from browser import BrowserTest

    page = BrowserTest()
    BrowserTest.setUpClass()
    server = subprocess.Popen([softshade, "study", scene, "--size", "960x540"], stdout=subprocess.PIPE, text=True)
    try:
        page.browser.get(server.stdout.readline().split()[1])
        page.wait_for(lambda: page.find_all(f'[data-key="{key}"]'))
        page.browser.set_script_timeout(300)
        times = page.browser.execute_async_script(MEASURE, key)
    finally:
        BrowserTest.doClassCleanups()
        server.terminate()
    for name, column in zip(("rendered", "drawn", "painted"), zip(*times)):
        print(f"{name:9} median {statistics.median(column):5.1f} ms, "
              f"90th percentile {statistics.quantiles(column, n=10)[-1]:5.1f}, worst {max(column):5.1f}")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
