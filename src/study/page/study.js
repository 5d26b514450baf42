// The page's state, and its talk with the server.
import {orbit, pan, zoom} from './camera.js';
import {Controls, keyOf, tomlOf} from './controls.js';
import {byId, element, rounded, same} from './dom.js';
import {Inspector} from './inspector.js';

// Each request carries all of this, so the server keeps nothing for a page.
const state = {changes: {}, view: {}, pixel: undefined};

let scene;   // as the server describes it
let camera;  // where it stands now
let playing = false;

const picture = byId('picture');
const controls = new Controls((key, value) => change({[key]: value}));
const inspector = new Inspector((name, shader, kind) => {
  // The prefix keeps a value named "depth" apart from the frame's depth.
  const full = kind === 'mip' ? name : `value.${name}`;
  setView(state.view.name === full ? {} : {name: full, shader});
});

// Talking to the server

const errors = {files: '', drawing: ''};

function report(source, message) {
  errors[source] = message;
  byId('error').textContent = errors.files || errors.drawing;
  byId('error').hidden = !byId('error').textContent;
}

async function ask(path, request = {}) {
  const response = await fetch(path, {
    method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(request),
  }).catch(() => { throw new Error('softshade study has stopped.'); });
  if (!response.ok) throw new Error(await response.text() || response.statusText);
  return response;
}

const stale = {frame: false, probe: false};
let busy = false;

// One request is under way at a time. What changes meanwhile is dropped, but for its last state.
async function update({frame = true} = {}) {
  stale.frame ||= frame;
  stale.probe = true;
  if (busy) return;
  busy = true;
  picture.ariaBusy = true;
  while (stale.frame || stale.probe) {
    try {
      if (stale.frame) await drawFrame();
      if (!stale.frame || playing) await probePixel();
    } catch (error) {
      stale.probe = false;
      report('drawing', error.message);
    }
  }
  busy = false;
  picture.ariaBusy = false;
}

async function drawFrame() {
  stale.frame = false;
  const bytes = new Uint8ClampedArray(await (await ask('frame', state)).arrayBuffer());
  const lineEnd = bytes.indexOf(10);
  const frame = JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd)));
  const [width, height] = frame.size;
  if (picture.width !== width || picture.height !== height) Object.assign(picture, {width, height});
  picture.getContext('2d').putImageData(new ImageData(bytes.subarray(lineEnd + 1), width, height), 0, 0);
  picture.dispatchEvent(new Event('frame'));

  if (!stale.frame || !('camera.position' in state.changes)) camera = {...frame.camera, ...cameraChanges()};
  byId('frame').style.setProperty('--aspect', width / height);
  byId('summary').textContent =
      frame.summary || 'Click a pixel to read its values, and a value to see it as a picture. Drag to orbit, Shift-drag to pan, scroll to zoom.';
  byId('speed').textContent = `${width} × ${height}, ${frame.milliseconds.toFixed(1)} ms`;
  byId('range').hidden = !frame.range;
  if (frame.range && !state.view.range) [byId('low').value, byId('high').value] = frame.range.map(x => rounded(x));
  controls.show(state.changes, frame.animated);
  placeMarker();
  report('drawing', '');
}

let revealsMaterial = true;

async function probePixel() {
  stale.probe = false;
  inspector.show(await (await ask('probe', state)).json());
  if (revealsMaterial) controls.reveal(inspector.fragment?.material);
  revealsMaterial = false;
}

async function followFiles(version) {
  try {
    const status = await (await ask('status')).json();
    if (status.version !== version) adopt(await (await ask('scene')).json());
    version = status.version;
    report('files', status.error);
  } catch (error) {
    report('files', error.message);
  }
  setTimeout(followFiles, 250, version);
}

// A change made here survives a reload, unless the file now says something else about that key.
function adopt(next) {
  const valuesOf = ({controls: list, time, camera: placed}) =>
      new Map([...list.map(control => [keyOf(control), control.value]), ['time', time], ['camera', placed]]);
  const [before, after] = [scene ?? next, next].map(valuesOf);
  for (const key of Object.keys(state.changes)) {
    const subject = key.startsWith('camera.') ? 'camera' : key;
    if (!same(before.get(subject), after.get(subject))) delete state.changes[key];
  }
  const [start, end] = next.timeline;
  if (state.changes.time < start || state.changes.time > end) delete state.changes.time;
  if (!same(scene?.size, next.size)) state.pixel = next.size.map(side => side >> 1);
  if (!same(scene?.views, next.views)) state.view = {};

  scene = next;
  camera = {...scene.camera, ...cameraChanges()};
  document.title = `${scene.name} · softshade study`;
  byId('name').textContent = scene.name;
  Object.assign(byId('time'), {min: start, max: end});
  inspector.linear = scene.linear;
  controls.build(scene.controls);
  setView(state.view);
  change({});
}

// Changing the state

// An undefined value undoes its key.
function change(values) {
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) delete state.changes[key];
    else state.changes[key] = value;
  }
  update();
  controls.show(state.changes);
  byId('time').value = currentTime();
  byId('seconds').value = `${currentTime().toFixed(2)} s`;
  const toml = tomlOf(state.changes, scene.controls);
  byId('toml').textContent = toml;
  byId('toml').hidden = byId('reset').disabled = byId('copy').disabled = !toml;
}

function setView(view) {
  state.view = view;
  update();
  const plainName = view.name?.replace(/^value\./, '');
  const groups = Object.entries(scene.views).filter(([, names]) => names.length);
  const listed = groups.flatMap(([, names]) => names);
  const current = listed.includes(view.name) ? view.name : plainName ?? '';
  byId('view').replaceChildren(
      new Option('the picture', ''), ...current && !listed.includes(current) ? [new Option(current)] : [],
      ...groups.map(([label, names]) => element('optgroup', {label}, ...names.map(name => new Option(name)))));
  byId('view').value = current;
  byId('back').hidden = !view.name;
  inspector.markShown(plainName);
}

byId('view').onchange = event => setView(event.target.value ? {name: event.target.value} : {});
byId('back').onclick = () => setView({});
byId('low').oninput = byId('high').oninput = () => {
  const range = [byId('low').valueAsNumber, byId('high').valueAsNumber];
  if (range.every(Number.isFinite) && range[0] !== range[1]) setView({...state.view, range});
};

byId('reset').onclick = () => {
  setPlaying(false);
  state.changes = {};
  change({});
};

byId('copy').onclick = async () => {
  try {
    await navigator.clipboard.writeText(byId('toml').textContent);
    byId('copy').textContent = 'Copied';
    setTimeout(() => byId('copy').textContent = 'Copy TOML', 1200);
  } catch {
    getSelection().selectAllChildren(byId('toml'));
  }
};

byId('save').onclick = async () => {
  try {
    const download = [scene.name.replace(/\.\w+$/, ''), byId('view').value, 'png'].filter(Boolean).join('.');
    const href = URL.createObjectURL(await (await ask('png', state)).blob());
    element('a', {href, download}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  } catch (error) {
    report('drawing', error.message);
  }
};

// Time

const currentTime = () => state.changes.time ?? scene.time;

function setTime(seconds) {
  change({time: Math.min(Math.max(Number(seconds.toFixed(3)), scene.timeline[0]), scene.timeline[1])});
}

let nextTick;

function setPlaying(now) {
  playing = now;
  byId('play').textContent = playing ? 'Pause' : 'Play';
  cancelAnimationFrame(nextTick);
  const began = performance.now() - 1000 * currentTime();
  const tick = () => {
    const [start, end] = scene.timeline;
    setTime(start + ((performance.now() - began) / 1000 - start) % (end - start));
    nextTick = requestAnimationFrame(tick);
  };
  if (playing) tick();
}

byId('play').onclick = () => setPlaying(!playing);
byId('time').oninput = event => {
  setPlaying(false);
  setTime(event.target.valueAsNumber);
};

// The pointer on the picture

const showsTexture = () => scene.views.Textures.includes(state.view.name);

function cameraChanges() {
  return Object.fromEntries(Object.entries(state.changes)
      .filter(([key]) => key.startsWith('camera.')).map(([key, value]) => [key.split('.')[1], value]));
}

function moveCamera(keys) {
  camera = {...camera, ...keys};
  change(Object.fromEntries(Object.entries(keys).map(([name, value]) => [`camera.${name}`, value])));
}

function placeMarker() {
  const [left, top] = state.pixel.map((at, axis) => `${100 * (at + 0.5) / scene.size[axis]}%`);
  Object.assign(byId('marker').style, {left, top});
  byId('marker').hidden = showsTexture();
}

function choosePixel(pixel) {
  if (showsTexture()) return;
  state.pixel = pixel.map((at, axis) => Math.min(Math.max(Math.floor(at), 0), scene.size[axis] - 1));
  revealsMaterial = true;
  placeMarker();
  update({frame: false});
}

let press;  // where the pointer last was, while it is down

picture.onpointerdown = event => {
  picture.setPointerCapture(event.pointerId);
  press = {x: event.clientX, y: event.clientY, drags: false};
};
picture.onpointermove = event => {
  if (!press) return;
  const [right, down] = [event.clientX - press.x, event.clientY - press.y];
  if (!press.drags && Math.hypot(right, down) < 4) return;
  press = {x: event.clientX, y: event.clientY, drags: true};
  const move = event.shiftKey || event.buttons !== 1 ? pan : orbit;
  moveCamera(move(camera, right / picture.clientHeight, down / picture.clientHeight));
};
picture.onpointerup = event => {
  const box = picture.getBoundingClientRect();
  if (press && !press.drags && event.button === 0) {
    choosePixel([(event.clientX - box.left) / box.width * picture.width,
                 (event.clientY - box.top) / box.height * picture.height]);
  }
  press = undefined;
};
picture.onpointercancel = () => press = undefined;
picture.oncontextmenu = event => event.preventDefault();
picture.onwheel = event => {
  event.preventDefault();
  moveCamera(zoom(camera, Math.exp(event.deltaY * (event.deltaMode ? 0.03 : 0.001))));
};
picture.onkeydown = event => {
  const step = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key];
  if (!step) return;
  event.preventDefault();
  choosePixel(state.pixel.map((at, axis) => at + step[axis]));
};

followFiles();
