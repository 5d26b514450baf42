// Sliders, toggles and colour pickers, made from the shaders' declarations.
import {byId, element, hexOf, rounded, toByte} from './dom.js';

export const keyOf = control => `${control.table}.${control.name}`;

// Each widget has its nodes and `show(value)`, and calls `change(value)`.

function field(label, change) {
  const input = element('input', {type: 'number', step: 'any', ariaLabel: label});
  input.oninput = () => Number.isFinite(input.valueAsNumber) && change(input.valueAsNumber);
  const show = value => {
    if (input.valueAsNumber !== value && !input.matches(':focus:invalid')) input.value = rounded(value);
  };
  return {nodes: [input], show};
}

function slider({name, value, min, max}, change) {
  // A Float declares no range, so it gets one around its value.
  if (min === max) {
    max = rounded(2 * Math.abs(value), 2) || 1;
    min = value < 0 ? -max : 0;
  }
  const input = element('input', {
    type: 'range', min: Math.min(min, value), max: Math.max(max, value), step: 'any', ariaLabel: name,
  });
  const decimals = Math.min(Math.max(3 - Math.ceil(Math.log10(Math.abs(max - min))), 0), 20);
  input.oninput = () => {
    const number = input.valueAsNumber;
    change(number === min || number === max ? number : Number(number.toFixed(decimals)));
  };
  const number = field(name, change);
  return {nodes: [input, ...number.nodes], show(now) { input.value = now; number.show(now); }};
}

function toggle({name}, change) {
  const input = element('input', {type: 'checkbox', ariaLabel: name});
  input.oninput = () => change(Number(input.checked));
  return {nodes: [input], show(value) { input.checked = value !== 0; }};
}

function choice({name, choices}, change) {
  const select = element('select', {ariaLabel: name}, ...choices.map(text => new Option(text)));
  select.onchange = () => change(select.value);
  return {nodes: [select], show(value) { select.value = value; }};
}

function vector(control, change) {
  let current = control.value;
  const parts = current.map((value, i) => {
    const name = `${control.name}.${(control.type === 'color' ? 'rgba' : 'xyzw')[i]}`;
    const changePart = number => change(current.map((old, j) => j === i ? number : old));
    return control.min === control.max ? field(name, changePart) : slider({...control, name, value}, changePart);
  });
  return {
    nodes: [element('div', {className: control.min === control.max ? 'fields' : 'sliders'},
                    ...parts.flatMap(part => part.nodes))],
    show(value) {
      current = value;
      parts.forEach((part, i) => part.show(value[i]));
    },
  };
}

function color(control, change) {
  let current = control.value;
  const input = element('input', {type: 'color', ariaLabel: control.name});
  // A colour brighter than white keeps its strength while its hue is picked.
  const strength = () => Math.max(1, ...current.slice(0, 3));
  input.oninput = () => change(
      [...input.value.match(/\w\w/g).map(hex => rounded(parseInt(hex, 16) / 255 * strength(), 3)), current[3]]);
  const numbers = vector(control, change);
  return {
    nodes: [input, ...numbers.nodes],
    show(value) {
      current = value;
      input.value = hexOf(value.map(x => toByte(x / strength())));
      numbers.show(value);
    },
  };
}

const widgets = {float: slider, range: slider, toggle, enum: choice, color, vector};

export class Controls {
  #rows = [];
  #groups = [];
  #changes = {};
  #animated = {};

  // `change(key, value)`, with no value to undo.
  constructor(change) {
    this.change = change;
    byId('filter').oninput = () => this.#filter();
  }

  build(controls) {
    const open = new Set(this.#groups.filter(group => group.node.open).map(group => group.table));
    const tables = new Map();
    for (const control of controls) {
      if (!tables.has(control.table)) tables.set(control.table, []);
      tables.get(control.table).push(control);
    }
    this.#rows = [];
    this.#groups = [...tables].map(([table, members]) => {
      const node = element('details', {}, element('summary', {title: members[0].shader}, table, element('small', {}, members[0].shader)));
      const group = {table, members, node};
      // A scene may have thousands of materials, so rows are made when they are first seen.
      node.ontoggle = () => this.#fill(group);
      return group;
    });
    byId('controls').replaceChildren(...this.#groups.map(group => group.node));
    for (const group of this.#groups) {
      if (open.size ? open.has(group.table) : this.#groups.length <= 2) this.#open(group);
    }
    this.#filter();
  }

  // Opens the material's group alone, unless it is open already.
  reveal(material) {
    const group = this.#groups.find(
        ({table}) => table === `material.${material}` || table === `material.${JSON.stringify(material)}`);
    if (!group || group.node.open) return;
    for (const other of this.#groups) other.node.open &&= !other.members[0].shader;
    this.#open(group);
    group.node.scrollIntoView({block: 'nearest'});
  }

  show(changes, animated = this.#animated) {
    this.#changes = changes;
    this.#animated = animated;
    for (const {control, node, widget} of this.#rows) {
      const key = keyOf(control);
      widget.show(changes[key] ?? animated[key] ?? control.value);
      node.classList.toggle('changed', key in changes);
    }
  }

  #open(group) {
    group.node.open = true;
    this.#fill(group);
  }

  #fill(group) {
    if (!group.node.open || group.node.children.length > 1) return;
    for (const control of group.members) {
      const key = keyOf(control);
      const widget = widgets[control.type](control, value => this.change(key, value));
      const undo = element('button', {className: 'undo', onclick: () => this.change(key)}, 'undo');
      const node = element('div', {className: `control ${control.type}`},
                           element('span', {className: 'label'}, control.name, undo), ...widget.nodes);
      node.dataset.key = key;
      group.node.append(node);
      this.#rows.push({control, node, widget});
    }
    this.show(this.#changes);
  }

  #filter() {
    const words = byId('filter').value.trim().toLowerCase();
    const matches = control => keyOf(control).toLowerCase().includes(words);
    for (const group of this.#groups) group.node.hidden = !group.members.some(matches);
    const found = this.#groups.filter(group => !group.node.hidden);
    if (words) found.slice(0, 20).forEach(group => this.#open(group));
    for (const {control, node} of this.#rows) node.hidden = !matches(control);
  }
}

// JSON's numbers, arrays and strings are TOML's too.
export function tomlOf(changes, controls) {
  const places = new Map(controls.map(control => [keyOf(control), [control.table, control.name]]));
  const tables = new Map([['', []]]);
  for (const [key, value] of Object.entries(changes)) {
    const [table, name] = places.get(key) ?? (key === 'time' ? ['', key] : key.split('.'));
    if (!tables.has(table)) tables.set(table, [`[${table}]`]);
    tables.get(table).push(`${name} = ${Array.isArray(value) ? `[${value.join(', ')}]` : JSON.stringify(value)}`);
  }
  return [...tables.values()].filter(lines => lines.length).map(lines => lines.join('\n') + '\n').join('\n');
}
