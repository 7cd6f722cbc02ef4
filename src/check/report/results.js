// @ts-check
// The results, and what the other scripts share. They are joined into one, in index.html's order.
// Users' text only ever goes into the page as text.
'use strict';

/**
 * @typedef {[number, number]} Pair
 * @typedef {'expected' | 'actual' | 'heat'} Role
 * @typedef {{group: string, name: string, verdict: string, passed: boolean, message: string,
 *   log?: string, reproduce?: string, accept?: string, worst_at?: Pair | null,
 *   expected_size?: Pair, actual_size?: Pair, frame?: number, frames?: number, ignored_pixels?: number,
 *   pictures: {expected?: string, actual?: string, heat?: string, values?: string}}} Result
 * @typedef {{title: string, passed: number, failed: number, results: Result[], orphans: string[]}} Results
 */

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement} */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));
/** @param {string} selector @returns {HTMLInputElement} */
const findInput = (selector) => /** @type {HTMLInputElement} */ (find(selector));
/** @param {number} value @param {number} low @param {number} high @returns {number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {string} tag @param {string} [text] @param {string} [className] @returns {HTMLElement} */
function element(tag, text = '', className = '') {
  const made = document.createElement(tag);
  made.textContent = text;
  if (className) made.className = className;
  return made;
}

/** @param {Result[]} results @param {(result: Result) => string} keyOf @returns {Map<string, Result[]>} */
function groupBy(results, keyOf) {
  /** @type {Map<string, Result[]>} */
  const groups = new Map();
  for (const result of results) {
    if (!groups.get(keyOf(result))?.push(result)) groups.set(keyOf(result), [result]);
  }
  return groups;
}

/** Each verdict's word and colour, in the order of the list. @type {Record<string, {word: string, color: string}>} */
const KINDS = {
  error: { word: 'in error', color: '#ff5c9d' },
  different: { word: 'changed', color: '#ff6b61' },
  'wrong-size': { word: 'resized', color: '#ffa14f' },
  'wrong-frames': { word: 'retimed', color: '#e8d26a' },
  'wrong-color-space': { word: 'in another colour space', color: '#f09ad9' },
  'no-actual': { word: 'missing', color: '#b995ff' },
  'no-expected': { word: 'added', color: '#5fb4ff' },
  updated: { word: 'updated', color: '#4fd1c5' },
  close: { word: 'close', color: '#a3d977' },
  same: { word: 'same', color: '#58c789' },
};

/** @type {Results} */
const report = JSON.parse(find('#data').textContent ?? '');
const sequences = groupBy(report.results, (result) => result.group);
const verdicts = Object.keys(KINDS);
const failuresFirst = [...report.results].sort((a, b) => verdicts.indexOf(a.verdict) - verdicts.indexOf(b.verdict));

/** The result that is shown. */
let current = failuresFirst[0];

/** @param {Result} result @returns {string} */
const fullName = (result) => [result.group, result.name].filter(Boolean).join('/');
/** @returns {Result[]} */
const sequence = () => sequences.get(current.group) ?? [];

/**
 * Writes a name so that its frame number, the longest in the file's name, shows however little room there is.
 * @param {HTMLElement} into @param {Result} result @returns {void}
 */
function writeName(into, result) {
  const name = fullName(result);
  const fileStart = name.lastIndexOf('/') + 1;
  let [start, length] = [fileStart + name.slice(fileStart).search(/.{0,12}$/su), 0];
  for (const { 0: digits, index = 0 } of name.slice(fileStart).matchAll(/\d{1,12}/g)) {
    if (digits.length >= length) [start, length] = [fileStart + index, digits.length];
  }
  const end = length && name.length - start > length + 6 ? start + length : name.length;
  into.replaceChildren(element('span', name.slice(0, start)), element('span', name.slice(start, end), 'number'),
    element('span', name.slice(end)));
  into.title = name;
}
