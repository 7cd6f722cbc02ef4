// @ts-check
// Choosing a result, by its address or by the keys. One is shown at a time, so a report of
// thousands of frames loads only the pictures in view.

/** @typedef {'push' | 'replace'} HistoryStep whether Back returns to the address before */

/** @returns {void} */
function showResult() {
  writeName(find('#name'), current);
  find('#verdict').textContent = KINDS[current.verdict].word;
  find('#verdict').style.setProperty('--kind', KINDS[current.verdict].color);
  find('#message').textContent = current.message;
  find('#log').textContent = current.log ?? '';
  find('#log').hidden = !current.log;
  find('main').classList.toggle('without-pictures', !current.pictures.expected && !current.pictures.actual);
  find('main').classList.toggle('lone-frame', sequence().length === 1);
  find('#worst').toggleAttribute('disabled', !current.worst_at);
  find('#commands').replaceChildren(...Object.entries({ reproduce: current.reproduce, accept: current.accept })
    .flatMap(([label, command]) => (command ? [element('dt', label), element('dd', command)] : [])));
  markCurrentRow();
  showTimeline();
  showStage();
  showValues();
}

/** @param {Result | undefined} result @param {HistoryStep} [step] @returns {void} */
function select(result, step = 'push') {
  if (!result || result === current) return markCurrentRow();
  noteAddress('replace');
  const [group, size] = [current.group, String(extent())];
  current = result;
  if (group !== current.group || size !== String(extent())) view = picked = null;
  showResult();
  noteAddress(step);
}

// ---- The address: #picture=NAME&view=MODE&at=X,Y,ZOOM ----

let addressTimer = 0;

/** @param {HistoryStep} step @returns {void} */
function noteAddress(step) {
  clearTimeout(addressTimer);
  let address = `#picture=${encodeURIComponent(fullName(current)).replaceAll('%2F', '/')}`;
  if (mode !== MODES[0]) address += `&view=${mode}`;
  if (view) address += `&at=${[view.x, view.y, view.zoom].map((number) => Number(number.toPrecision(7)))}`;
  if (address !== location.hash) history[step === 'push' ? 'pushState' : 'replaceState'](null, '', address);
}

/** Browsers limit how often the address may change, and a drag would pass that. @returns {void} */
function noteAddressSoon() {
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(noteAddress, 150, 'replace');
}

/** @returns {void} */
function followAddress() {
  clearTimeout(addressTimer);
  const address = new URLSearchParams(location.hash.slice(1));
  const name = address.get('picture');
  const [x, y, zoom] = (address.get('at') ?? '').split(',').map(Number);
  current = report.results.find((result) => fullName(result) === name) ?? failuresFirst[0];
  mode = MODES.find((known) => known === address.get('view')) ?? MODES[0];
  view = [x, y, zoom].every(Number.isFinite) ? { x, y, zoom: clamp(zoom, LEAST_ZOOM, MOST_ZOOM) } : null;
  picked = null;
  showResult();
  if (name !== null && name !== fullName(current)) find('#message').prepend(`This report has no ${name}. Here is its first result: `);
}

// ---- The keys ----

/** @param {Result[]} results @param {number} steps @param {HistoryStep} [step] @returns {void} */
function stepThrough(results, steps, step) {
  select(results[clamp(results.indexOf(current) + steps, 0, results.length - 1)], step);
}

/** In the order of the frames, round from the last to the first. @returns {void} */
function goToNextFailure() {
  const next = report.results.indexOf(current) + 1;
  select([...report.results.slice(next), ...report.results.slice(0, next)].find((result) => !result.passed));
}

/** @param {KeyboardEvent} event @returns {boolean} whether the filter or the slider has a use for it */
function belongsToField({ target, key }) {
  const search = findInput('#search');
  if (target === find('#wipe')) return key === 'ArrowLeft' || key === 'ArrowRight';
  if (target !== search) return false;
  if (key === 'ArrowLeft') return search.selectionEnd !== 0;
  if (key === 'ArrowRight') return search.selectionStart !== search.value.length;
  return key.length === 1;
}

/** @returns {void} */
function startKeys() {
  /** @type {Record<string, (steps: number, step: HistoryStep) => void>} */
  const actions = {
    ArrowLeft: (steps, step) => stepThrough(sequence(), -steps, step),
    ArrowRight: (steps, step) => stepThrough(sequence(), steps, step),
    ArrowUp: (steps, step) => stepThrough(listed, -steps, step),
    ArrowDown: (steps, step) => stepThrough(listed, steps, step),
    '+': () => stepZoom(1),
    '=': () => stepZoom(1),
    '-': () => stepZoom(-1),
    0: () => setView(null),
    w: goToWorst,
    n: goToNextFailure,
    Enter: () => openList(false),
    Escape: () => openList(false),
    '/': () => {
      openList(true);
      findInput('#search').select();
    },
    ...Object.fromEntries(MODES.map((name, i) => [i + 1, () => setMode(name)])),
  };
  document.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || belongsToField(event)) return;
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || (event.key === 'Enter' && event.target !== find('#search'))) return;
    // A field lets go at the first key that is not for it, so that the next ones work too.
    if (event.target instanceof HTMLInputElement) event.target.blur();
    event.preventDefault();
    action(event.shiftKey ? 10 : 1, event.repeat ? 'replace' : 'push');
  };
  find('#back').onclick = () => stepThrough(sequence(), -1);
  find('#forward').onclick = () => stepThrough(sequence(), 1);
  find('#next-failure').onclick = goToNextFailure;
  find('#next-failure').toggleAttribute('disabled', report.failed === 0);
}

startList();
startTimeline();
startViewer();
startGestures();
startKeys();
window.onpopstate = followAddress;
followAddress();
