"use strict";

const ASPECT = 16 / 9; // of every pane
const CLOSEST = 12; // image pixels across a pane

const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const sizeOf = (image) => ["width", "height"].map((side) => Number(image.getAttribute(side)));
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

const scratch = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

function readPixel(image, x, y) {
  scratch.clearRect(0, 0, 1, 1);
  scratch.drawImage(image, x, y, 1, 1, 0, 0, 1, 1);
  return [...scratch.getImageData(0, 0, 1, 1).data];
}

/** Null outside the picture. One with transparency has an opaque copy, for exact colours. */
function colorAt(figure, x, y) {
  const [image, opaque = image] = figure.querySelectorAll("img");
  const [width, height] = sizeOf(image);
  if (x < 0 || y < 0 || x >= width || y >= height) return null;
  return [...readPixel(opaque, x, y).slice(0, 3), readPixel(image, x, y)[3]];
}

function describePixel(viewer, x, y) {
  const column = (text) => String(text).padStart(4);
  const parts = [`${x}, ${y}`.padEnd(10)];
  const colors = [];
  for (const figure of viewer.querySelectorAll(".expected, .actual")) {
    const color = colorAt(figure, x, y);
    parts.push(figure.className + (color ? color.map(column).join("") : " has none"));
    if (color) colors.push(color);
  }
  if (colors.length === 2) {
    const changes = colors[1].map((value, i) => value - colors[0][i]);
    parts.push("change " + changes.map((d) => column(d > 0 ? `+${d}` : d)).join(""));
  }
  return parts.join("   ");
}

function addWipe(viewer) {
  const wipe = fromTemplate("wipe");
  wipe.querySelector(".after").append(viewer.querySelector(".actual img").cloneNode());
  wipe.prepend(viewer.querySelector(".expected img").cloneNode());
  const slider = wipe.querySelector("input");
  slider.oninput = () => wipe.style.setProperty("--wipe", `${slider.value}%`);
  viewer.prepend(wipe);
}

/** Gives a case's panes one shared view, which the pointer and the buttons move. */
function bringToLife(viewer) {
  const images = [...viewer.querySelectorAll("img")];
  for (const image of images) image.style.setProperty("--width", sizeOf(image)[0]);
  const [width, height] = [0, 1].map((i) => Math.max(...images.map((image) => sizeOf(image)[i])));
  const widest = Math.max(width, height * ASPECT);
  const controls = fromTemplate("controls");
  const button = (name) => controls.querySelector(`[name=${name}]`);
  viewer.after(controls);
  viewer.classList.add("live");
  if (viewer.matches(".single")) button("worst").remove();
  else addWipe(viewer);

  const style = (values) => {
    for (const name in values) viewer.style.setProperty(`--${name}`, values[name]);
  };
  const limitSpan = (span) => clamp(span, Math.min(CLOSEST, widest), widest);

  let view; // its centre and width, in image pixels
  function look(x, y, span) {
    const inside = (centre, seen, side) =>
      seen >= side ? side / 2 : clamp(centre, seen / 2, side - seen / 2);
    span = limitSpan(span);
    view = { x: inside(x, span, width), y: inside(y, span / ASPECT, height), span };
    style({ x: view.x - span / 2, y: view.y - span / ASPECT / 2, span });
    viewer.classList.toggle("magnified", span < 900);
  }

  function zoom(factor, [x, y] = [view.x, view.y]) {
    const kept = limitSpan(view.span / factor) / view.span;
    look(x + (view.x - x) * kept, y + (view.y - y) * kept, view.span * kept);
  }

  function pointAt(x, y) {
    style({ "pixel-x": x, "pixel-y": y });
    viewer.classList.add("pointing");
    controls.querySelector("output").textContent = describePixel(viewer, x, y);
  }

  button("fit").onclick = () => look(0, 0, widest);
  button("in").onclick = () => zoom(2);
  button("out").onclick = () => zoom(1 / 2);
  button("worst")?.addEventListener("click", () => {
    const [x, y] = [Number(viewer.dataset.x), Number(viewer.dataset.y)];
    look(x + 0.5, y + 0.5, 32);
    pointAt(x, y);
  });

  for (const pane of viewer.querySelectorAll("figure")) {
    const under = (event) => {
      const box = pane.getBoundingClientRect();
      const scale = view.span / box.width;
      return [
        view.x - view.span / 2 + (event.clientX - box.left) * scale,
        view.y - view.span / ASPECT / 2 + (event.clientY - box.top) * scale,
      ];
    };
    let held; // the point of the image that a drag keeps under the pointer
    pane.onpointerdown = (event) => {
      if (event.target.matches("input") || event.button !== 0) return;
      held = under(event);
      pane.setPointerCapture(event.pointerId);
      pointAt(...held.map(Math.floor));
    };
    pane.onpointermove = (event) => {
      const [x, y] = under(event);
      if (pane.hasPointerCapture(event.pointerId)) {
        look(view.x + held[0] - x, view.y + held[1] - y, view.span);
      } else {
        pointAt(Math.floor(x), Math.floor(y));
      }
    };
    pane.ondblclick = (event) => event.target.matches("input") || zoom(4, under(event));
    pane.onwheel = (event) => {
      if (!event.ctrlKey) return; // the plain wheel scrolls the page
      event.preventDefault();
      zoom(2 ** clamp(-event.deltaY / 60, -1, 1), under(event));
    };
  }
  look(0, 0, widest);
}

for (const viewer of document.querySelectorAll(".viewer")) bringToLife(viewer);

for (const code of document.querySelectorAll(".command code")) {
  const copy = Object.assign(document.createElement("button"), { textContent: "Copy" });
  copy.onclick = () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(code.textContent).then(() => (copy.textContent = "Copied"));
  };
  code.after(copy);
}
