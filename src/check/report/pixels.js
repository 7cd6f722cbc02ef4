// @ts-check
// The two values of the pixel that is picked. They come from a script that report_values.c writes
// for each pair that is not the same, because a page on disk may not read its own pictures.

/**
 * @typedef {{width: number, height: number, bits: number, bandRows: number, bands: string[],
 *   unpacked?: {index: number, bytes: Promise<Uint8Array>}}} Samples
 * @typedef {(Samples | null)[]} Sides
 */

/** @type {Pair | null} */
let picked = null;
/** Only one result's values are kept. @type {{source: string, sides: Promise<Sides>} | null} */
let loadedValues = null;

/** Each script of values calls this. @param {Sides} sides @returns {void} */
function flipbookValues(...sides) {
  document.currentScript?.dispatchEvent(new CustomEvent('values', { detail: sides }));
}

/** @param {string} source @returns {Promise<Sides>} */
function loadValues(source) {
  if (loadedValues?.source === source) return loadedValues.sides;
  const script = document.createElement('script');
  /** @type {Promise<Sides>} */
  const sides = new Promise((resolve, reject) => {
    script.addEventListener('values', (event) => resolve(/** @type {CustomEvent} */ (event).detail));
    script.onerror = script.onload = reject; // too late, if the values came
  }).finally(() => script.remove());
  script.src = source;
  document.head.append(script);
  loadedValues = { source, sides };
  return sides;
}

/** PNG's five row filters. @type {((left: number, above: number, corner: number) => number)[]} */
const PREDICTORS = [
  () => 0,
  (left) => left,
  (left, above) => above,
  (left, above) => (left + above) >> 1,
  (left, above, corner) => [left, above, corner].reduce((best, next) =>
    (Math.abs(left + above - corner - next) < Math.abs(left + above - corner - best) ? next : best)),
];

/** @param {string} band @param {number} rowSize in bytes @returns {Promise<Uint8Array>} */
async function unpackBand(band, rowSize) {
  const packed = new Blob([Uint8Array.from(atob(band), (letter) => letter.charCodeAt(0))]);
  const inflated = new Response(packed.stream().pipeThrough(new DecompressionStream('deflate-raw')));
  const filtered = new Uint8Array(await inflated.arrayBuffer());
  const bytes = new Uint8Array(filtered.length / (rowSize + 1) * rowSize);
  for (let from = 0, to = 0; to < bytes.length;) {
    const predict = PREDICTORS[filtered[from++]];
    for (let i = 0; i < rowSize; i++, to++) {
      const [left, corner] = i < 4 ? [0, 0] : [bytes[to - 4], bytes[to - rowSize - 4] ?? 0];
      bytes[to] = filtered[from++] + predict(left, bytes[to - rowSize] ?? 0, corner);
    }
  }
  return bytes;
}

/** @param {Samples | null} side @param {Pair} at @returns {Promise<number[] | null>} red, green, blue and alpha, in levels of 255 */
async function valueAt(side, [x, y]) {
  if (!side || x >= side.width || y >= side.height) return null;
  const index = Math.floor(y / side.bandRows);
  if (side.unpacked?.index !== index) side.unpacked = { index, bytes: unpackBand(side.bands[index], side.width * side.bits / 2) };
  const { buffer } = await side.unpacked.bytes;
  const first = 4 * ((y % side.bandRows) * side.width + x);
  const samples = side.bits === 16 ? new Uint16Array(buffer, 2 * first, 4) : new Uint8Array(buffer, first, 4);
  return [...samples].map((sample) => sample * 255 / (2 ** side.bits - 1));
}

/** @param {number} level @returns {string} with enough digits to tell 16-bit samples apart */
const levelText = (level) => String(Number(level.toFixed(3)));

/** @param {'expected' | 'actual'} role @param {number[] | null} value @param {number[] | null} other @returns {void} */
function showValue(role, value, other) {
  const swatch = element('i');
  swatch.style.background = value ? `rgb(${value.slice(0, 3).join(' ')} / ${value[3] / 255})` : 'none';
  const isOpaque = [value, other].every((levels) => !levels || levels[3] === 255);
  const channels = value?.slice(0, isOpaque ? 3 : 4).map((level, i) =>
    element('b', ` ${levelText(level).padStart(3)}`, other && other[i] !== level ? 'differs' : ''));
  find(`#${role}-value`).replaceChildren(swatch, role.padEnd(8), ...channels ?? [' none']);
}

/** @param {string} note in place of the values @returns {void} */
function showNoValues(note) {
  find('#expected-value').textContent = note;
  find('#actual-value').textContent = find('#difference').textContent = '';
}

/** @returns {Promise<void>} */
async function showValues() {
  const [result, at] = [current, picked];
  const source = result.pictures.values;
  find('#pixel').replaceChildren(at ? element('b', at.join(',')) : 'Point at a pixel for its values');
  if (!at || !source) return showNoValues(at && result.verdict === 'same' ? 'the same in both' : '');
  showNoValues('…'); // never another pixel's, while these load
  const values = await loadValues(source).then((sides) => Promise.all(sides.map((side) => valueAt(side, at)))).catch(() => null);
  if (result !== current || at !== picked) return;
  if (!values) return showNoValues('its values could not be loaded');
  const [expected, actual] = values;
  showValue('expected', expected, actual);
  showValue('actual', actual, expected);
  const apart = expected && actual && Math.max(...expected.map((level, i) => Math.abs(level - actual[i])));
  find('#difference').textContent = apart === null ? '' : apart ? `${levelText(apart)} apart` : 'equal';
}
