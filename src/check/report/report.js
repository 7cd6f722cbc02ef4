// @ts-check
// Shows one result at a time, so a report of thousands of frames loads only the pictures in view.
// Users' text only ever goes in as textContent.
'use strict';

/**
 * @typedef {[number, number]} Pair
 * @typedef {{group: string, name: string, verdict: string, passed: boolean, message: string,
 *   log?: string, reproduce?: string, accept?: string, worst_at?: Pair | null,
 *   expected_size?: Pair, actual_size?: Pair,
 *   pictures: {expected?: string, actual?: string, heat?: string}}} Result
 * @typedef {{title: string, passed: number, failed: number, results: Result[], orphans: string[]}} Report
 */

/** @param {string} selector @returns {HTMLElement} */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {string} selector @returns {HTMLInputElement} */
const findInput = (selector) => /** @type {HTMLInputElement} */ (find(selector));

const MODES = ['side', 'wipe', 'blink', 'heat'];
const MOST_ZOOM = 64;

/** @type {Report} */
const report = JSON.parse(find('#data').textContent ?? '');
const stage = find('#stage');
const failuresFirst = [...report.results].sort((a, b) => Number(a.passed) - Number(b.passed));
/** @type {Map<Result, HTMLElement>} */
const rows = new Map();
/** @type {Map<string, Result[]>} */
const sequences = new Map();

let current = failuresFirst[0];
let mode = 'side';
/** The pixel at the middle of the view, and the zoom; null fits the picture. @type {{x: number, y: number, zoom: number} | null} */
let view = null;

/** @param {Result} result @returns {string} */
const fullName = (result) => [result.group, result.name].filter(Boolean).join('/');
/** @returns {Result[]} */
const sequence = () => sequences.get(current.group) ?? [];

/** @param {string} tag @param {string} text @returns {HTMLElement} */
function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

// ---- The pictures ----

/** @returns {{x: number, y: number, zoom: number}} */
function currentView() {
  if (view) return view;
  const sizes = [current.expected_size, current.actual_size];
  const [width, height] = [0, 1].map((axis) => Math.max(...sizes.map((size) => size?.[axis] ?? 1)));
  const pane = find('#first');
  const zoom = Math.min(pane.clientWidth / width, pane.clientHeight / height);
  return { x: width / 2, y: height / 2, zoom: zoom > 1 ? Math.min(Math.floor(zoom), MOST_ZOOM) : zoom };
}

/** @param {HTMLElement} figure @param {'expected' | 'actual' | 'heat'} role @returns {void} */
function showPicture(figure, role) {
  const source = current.pictures[role];
  const [width, height] = (role === 'actual' ? current.actual_size : current.expected_size) ?? [0, 0];
  const [sheet, caption] = /** @type {HTMLElement[]} */ ([...figure.children]);
  const [image, ring] = /** @type {HTMLElement[]} */ ([...sheet.children]);
  const { x, y, zoom } = currentView();
  const label = role === 'heat' ? 'difference: blue is within the tolerance, yellow to red beyond it' : role;
  caption.textContent = source ? label : role === 'heat' ? 'no heat map' : `no ${role} image`;
  sheet.hidden = !source;
  if (source && image.getAttribute('src') !== source) image.setAttribute('src', source);
  sheet.style.left = `${Math.round(figure.clientWidth / 2 - x * zoom)}px`;
  sheet.style.top = `${Math.round(figure.clientHeight / 2 - y * zoom)}px`;
  image.style.width = `${width * zoom}px`;
  image.style.height = `${height * zoom}px`;

  // A single pixel cannot be seen in a fitted picture, so the heat map rings the worst.
  ring.hidden = !current.worst_at || (role !== 'heat' && zoom < 8);
  const [worstX, worstY] = current.worst_at ?? [0, 0];
  const diameter = `${Math.max(24, 2 * zoom)}px`;
  Object.assign(ring.style, {
    left: `${(worstX + 0.5) * zoom}px`, top: `${(worstY + 0.5) * zoom}px`, width: diameter, height: diameter,
  });
}

/** @returns {void} */
function showStage() {
  stage.dataset.mode = mode;
  stage.style.setProperty('--wipe', `${findInput('#wipe').value}%`);
  stage.classList.toggle('magnified', currentView().zoom > 1);
  showPicture(find('#first'), mode === 'heat' ? 'heat' : 'expected');
  showPicture(find('#second'), 'actual');
  find('#wipe').hidden = mode !== 'wipe';
  find('#readout').textContent = `${Math.round(100 * currentView().zoom)}%`;
  for (const button of find('#modes').querySelectorAll('button')) {
    button.setAttribute('aria-pressed', String(button.dataset.mode === mode));
  }
}

/** @param {MouseEvent} event @returns {Pair} screen pixels from the middle of the pane under the pointer */
function fromMiddle(event) {
  const second = find('#second').getBoundingClientRect();
  const box = mode === 'side' && event.clientX >= second.left ? second : find('#first').getBoundingClientRect();
  return [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
}

/** @param {number} factor @param {Pair} [anchor] stays where it is @returns {void} */
function zoomBy(factor, anchor = [0, 0]) {
  const { x, y, zoom } = currentView();
  const next = Math.min(Math.max(2 ** Math.round(Math.log2(zoom * factor)), 1 / 64), MOST_ZOOM);
  const shift = 1 / zoom - 1 / next;
  view = { x: x + anchor[0] * shift, y: y + anchor[1] * shift, zoom: next };
  showStage();
}

/** @returns {void} */
function fit() {
  view = null;
  showStage();
}

/** @returns {void} */
function goToWorst() {
  if (current.worst_at) view = { x: current.worst_at[0] + 0.5, y: current.worst_at[1] + 0.5, zoom: 16 };
  showStage();
}

/** @param {string} wanted @returns {void} */
function setMode(wanted) {
  mode = wanted;
  showStage();
}

// ---- The result ----

/** @returns {void} */
function showTimeline() {
  const frames = sequence();
  const canvas = /** @type {HTMLCanvasElement} */ (find('#timeline'));
  canvas.width = Math.min(frames.length, 1000);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  /** @param {string} color @param {(result: Result) => boolean} wanted @returns {void} */
  const paint = (color, wanted) => {
    context.fillStyle = color;
    frames.forEach((result, i) => {
      if (wanted(result)) context.fillRect(Math.floor(i * canvas.width / frames.length), 0, 1, 1);
    });
  };
  paint('#2c5c42', (result) => result.passed);
  paint('#b8443d', (result) => !result.passed);
  paint('#f6bf42', (result) => result === current);
  canvas.hidden = frames.length < 2;
  find('#position').textContent = `${frames.indexOf(current) + 1} of ${frames.length}`;
}

/** @param {Result | undefined} result @returns {void} */
function select(result) {
  if (!result) return;
  if (result.group !== current.group) view = null;
  rows.get(current)?.removeAttribute('aria-current');
  current = result;
  rows.get(result)?.setAttribute('aria-current', 'true');
  rows.get(result)?.scrollIntoView({ block: 'nearest' });

  find('#name').textContent = fullName(result);
  find('#verdict').textContent = result.verdict;
  find('#verdict').classList.toggle('fails', !result.passed);
  find('#message').textContent = result.message;
  find('#log').textContent = result.log ?? '';
  find('#log').hidden = !result.log;
  find('#worst').toggleAttribute('disabled', !result.worst_at);
  find('#commands').replaceChildren();
  for (const [label, command] of [['reproduce', result.reproduce], ['accept', result.accept]]) {
    if (!label || !command) continue;
    const value = element('dd', '');
    value.append(element('code', command));
    find('#commands').append(element('dt', label), value);
  }
  showTimeline();
  showStage();
}

/** @param {Result[]} results @param {number} steps @returns {void} */
function stepThrough(results, steps) {
  select(results[Math.min(Math.max(results.indexOf(current) + steps, 0), results.length - 1)]);
}

/** @returns {Result[]} */
const listed = () => failuresFirst.filter((result) => !rows.get(result)?.hidden);

// ---- Starting ----

/** @returns {void} */
function fillList() {
  document.title = `${report.failed ? `${report.failed} failed` : 'Passed'}: ${report.title}`;
  find('#title').textContent = report.title;
  find('#failed').textContent = `${report.failed} failed`;
  find('#failed').classList.toggle('none', report.failed === 0);
  find('#passed').textContent = `${report.passed} passed`;
  for (const result of report.results) {
    if (!sequences.has(result.group)) sequences.set(result.group, []);
    sequences.get(result.group)?.push(result);
  }
  for (const result of failuresFirst) {
    const row = element('li', fullName(result));
    row.classList.toggle('fails', !result.passed);
    row.onclick = () => select(result);
    rows.set(result, row);
    find('#list').append(row);
  }
  find('#orphans').hidden = report.orphans.length === 0;
  find('#orphans summary').textContent = `References that no case has: ${report.orphans.length}`;
  find('#orphans pre').textContent = report.orphans.join('\n');
}

/** @returns {void} */
function listenToPointer() {
  /** @type {EventTarget | null} */
  let dragged = null;
  stage.onpointerdown = (event) => {
    if (event.target === find('#log')) return;
    dragged = event.target;
    stage.setPointerCapture(event.pointerId);
  };
  stage.onlostpointercapture = () => { dragged = null; };
  stage.onpointermove = (event) => {
    const { x, y, zoom } = currentView();
    if (dragged === find('#divider')) {
      const box = stage.getBoundingClientRect();
      findInput('#wipe').value = String(100 * (event.clientX - box.left) / box.width);
    } else if (dragged) {
      view = { x: x - event.movementX / zoom, y: y - event.movementY / zoom, zoom };
    }
    showStage();
    const [dx, dy] = fromMiddle(event);
    find('#readout').textContent += ` at ${Math.floor(x + dx / zoom)},${Math.floor(y + dy / zoom)}`;
  };
  let lastWheel = -Infinity; // a touchpad sends dozens of events for one gesture
  stage.addEventListener('wheel', (event) => {
    if (event.target === find('#log')) return;
    event.preventDefault();
    if (event.timeStamp - lastWheel < 120) return;
    lastWheel = event.timeStamp;
    zoomBy(event.deltaY < 0 ? 2 : 0.5, fromMiddle(event));
  }, { passive: false });
  find('#timeline').onclick = (event) =>
    select(sequence()[Math.floor(sequence().length * event.offsetX / find('#timeline').clientWidth)]);
}

/** @returns {void} */
function listenToControls() {
  /** @type {Record<string, (steps: number) => void>} */
  const keys = {
    ArrowLeft: (steps) => stepThrough(sequence(), -steps),
    ArrowRight: (steps) => stepThrough(sequence(), steps),
    ArrowUp: (steps) => stepThrough(listed(), -steps),
    ArrowDown: (steps) => stepThrough(listed(), steps),
    '+': () => zoomBy(2),
    '=': () => zoomBy(2),
    '-': () => zoomBy(0.5),
    0: fit,
    w: goToWorst,
    W: goToWorst,
    ...Object.fromEntries(MODES.map((name, i) => [i + 1, () => setMode(name)])),
  };
  document.onkeydown = (event) => {
    const typing = event.target === find('#search') && event.key !== 'ArrowUp' && event.key !== 'ArrowDown';
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key](event.shiftKey ? 10 : 1);
  };
  for (const button of find('#modes').querySelectorAll('button')) {
    button.onclick = () => setMode(button.dataset.mode ?? mode);
  }
  find('#fit').onclick = fit;
  find('#zoom-in').onclick = () => zoomBy(2);
  find('#zoom-out').onclick = () => zoomBy(0.5);
  find('#worst').onclick = goToWorst;
  find('#wipe').oninput = showStage;
  find('#search').oninput = () => {
    const wanted = findInput('#search').value.toLowerCase();
    for (const [result, row] of rows) row.hidden = !fullName(result).toLowerCase().includes(wanted);
  };
  window.onresize = showStage;
}

fillList();
listenToPointer();
listenToControls();
select(current);
