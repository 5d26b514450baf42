// Small helpers. Strings only ever become text nodes, so a scene's names cannot become markup.

export const byId = id => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const rounded = (number, digits = 4) => Number(number.toPrecision(digits));

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export const hexOf = bytes => '#' + bytes.slice(0, 3).map(byte => byte.toString(16).padStart(2, '0')).join('');

export const toByte = share => Math.round(255 * Math.min(Math.max(share, 0), 1)) || 0;
