// @ts-check
// The pictures: the four ways to see them, and the zoom.

/** @typedef {{x: number, y: number, zoom: number}} View the point of the picture that is in the middle, and the zoom */

const MODES = ['side', 'wipe', 'blink', 'heat'];
const [LEAST_ZOOM, MOST_ZOOM] = [1 / 128, 64];
/** From this zoom on, single pixels are marked. */
const PIXEL_ZOOM = 8;
/** A fitted picture stays below its caption. */
const CAPTION_ROOM = 30;

const stage = find('#stage');
let mode = 'side';
/** Null fits the picture to its pane. @type {View | null} */
let view = null;

/** @returns {Pair} of the larger picture, each way */
const extent = () => /** @type {Pair} */ ([0, 1].map((axis) =>
  Math.max(current.expected_size?.[axis] ?? 1, current.actual_size?.[axis] ?? 1)));

/** @param {number} width @param {number} height of a pane @returns {number} */
const zoomToFit = (width, height) => Math.max(Math.min(width / extent()[0], (height - CAPTION_ROOM) / extent()[1]), LEAST_ZOOM);

/** @returns {View} */
function currentView() {
  if (view) return view;
  const most = zoomToFit(find('#first').clientWidth, find('#first').clientHeight);
  const zoom = most > 1 ? Math.min(Math.floor(most), MOST_ZOOM) : most;
  return { x: extent()[0] / 2, y: (extent()[1] - CAPTION_ROOM / zoom) / 2, zoom };
}

/** @param {HTMLElement} figure @param {'shown' | 'loading' | 'failed' | 'absent'} state @param {string} notice @returns {void} */
function setState(figure, state, notice) {
  figure.dataset.state = state;
  find('.notice', figure).textContent = notice;
}

/** @param {Role} role @returns {string} */
function whyAbsent(role) {
  if (current.verdict === 'error') return 'Nothing was compared';
  if (role !== 'heat') return `There is no ${role} picture`;
  return current.verdict === 'same' ? 'No pixel differs' : 'Their pixels were not compared, so there is no heat map';
}

/**
 * Each picture gets an element of its own, since one that is reused shows the last until the next has loaded.
 * @param {HTMLElement} figure @param {Role} role @returns {void}
 */
function loadPicture(figure, role) {
  const source = current.pictures[role];
  if (source && find('img', figure).getAttribute('src') === source) return;
  const image = new Image();
  find('img', figure).replaceWith(image);
  if (!source) return setState(figure, 'absent', whyAbsent(role));
  image.onload = () => image.isConnected && setState(figure, 'shown', '');
  image.onerror = () => image.isConnected && setState(figure, 'failed', `${source} could not be loaded`);
  image.alt = role;
  image.src = source;
  setState(figure, 'loading', 'Loading…');
}

/** @param {HTMLElement} marker @param {Pair | null | undefined} pixel @param {number} zoom @param {number} side @returns {void} */
function placeMarker(marker, pixel, zoom, side) {
  marker.hidden = !pixel;
  if (!pixel) return;
  const [left, top] = pixel.map((place) => `${(place + 0.5) * zoom}px`);
  Object.assign(marker.style, { left, top, width: `${side}px`, height: `${side}px` });
}

/** @param {HTMLElement} figure @returns {Pair} where the picture's top left corner lies in it */
function cornerIn(figure) {
  const { x, y, zoom } = currentView();
  return [Math.round(figure.clientWidth / 2 - x * zoom), Math.round(figure.clientHeight / 2 - y * zoom)];
}

/** @param {HTMLElement} figure @param {Role} role @returns {void} */
function showPicture(figure, role) {
  loadPicture(figure, role);
  const size = role === 'actual' ? current.actual_size : current.expected_size;
  const { zoom } = currentView();
  const [left, top] = cornerIn(figure).map((place) => `${place}px`);
  const [width, height] = (size ?? [0, 0]).map((side) => `${side * zoom}px`);
  Object.assign(find('.sheet', figure).style, { left, top, width, height });

  const frame = current.frames ? `, frame ${current.frame}` : '';
  find('figcaption', figure).replaceChildren(role === 'heat' ? 'difference' : role, size ? element('span', size.join('×') + frame) : '');
  // A single pixel cannot be seen in a fitted picture, so the heat map always rings the worst.
  placeMarker(find('.ring', figure), role === 'heat' || zoom >= PIXEL_ZOOM ? current.worst_at : null, zoom, Math.max(24, 2.5 * zoom));
  placeMarker(find('.picked', figure), zoom >= PIXEL_ZOOM ? picked : null, zoom, zoom);
}

/** @returns {void} */
function showStage() {
  const { clientWidth: width, clientHeight: height } = stage;
  stage.dataset.mode = mode;
  stage.classList.toggle('stacked', zoomToFit(width, height / 2) > 1.1 * zoomToFit(width / 2, height));
  stage.classList.toggle('magnified', currentView().zoom > 1);
  stage.style.setProperty('--wipe', `${findInput('#wipe').value}%`);
  showPicture(find('#first'), mode === 'heat' ? 'heat' : 'expected');
  showPicture(find('#second'), 'actual');
  find('#legend').hidden = mode !== 'heat' || !current.pictures.heat;
  find('#ignored').hidden = !current.ignored_pixels;
  find('#zoom').textContent = `${Math.round(100 * currentView().zoom)}%`;
  find('#fit').setAttribute('aria-pressed', String(!view));
  for (const button of find('#modes').querySelectorAll('button')) {
    button.setAttribute('aria-pressed', String(button.dataset.mode === mode));
  }
}

/** @param {View | null} wanted some of the picture is kept in sight @returns {void} */
function setView(wanted) {
  const slack = wanted ? CAPTION_ROOM / wanted.zoom : 0;
  view = wanted && {
    x: clamp(wanted.x, 0, extent()[0]), y: clamp(wanted.y, -slack, extent()[1]), zoom: clamp(wanted.zoom, LEAST_ZOOM, MOST_ZOOM),
  };
  showStage();
  noteAddressSoon();
}

/** @param {number} wanted @param {Pair} [anchor] screen pixels from the middle of a pane; it stays where it is @returns {void} */
function zoomTo(wanted, anchor = [0, 0]) {
  const { x, y, zoom } = currentView();
  const shift = 1 / zoom - 1 / clamp(wanted, LEAST_ZOOM, MOST_ZOOM);
  setView({ x: x + anchor[0] * shift, y: y + anchor[1] * shift, zoom: wanted });
}

/** To the very next power of two, so that 100% is never skipped. @param {1 | -1} way @param {Pair} [anchor] @returns {void} */
function stepZoom(way, anchor) {
  const level = Math.log2(currentView().zoom);
  zoomTo(2 ** (way > 0 ? Math.floor(level) + 1 : Math.ceil(level) - 1), anchor);
}

/** @param {Pair | null} pixel @returns {void} */
function pick(pixel) {
  if (String(pixel) === String(picked)) return;
  picked = pixel;
  showStage();
  showValues();
}

/** @returns {void} */
function goToWorst() {
  if (!current.worst_at) return;
  setView({ x: current.worst_at[0] + 0.5, y: current.worst_at[1] + 0.5, zoom: Math.max(16, currentView().zoom) });
  pick(current.worst_at);
}

/** @param {string} wanted @returns {void} */
function setMode(wanted) {
  mode = wanted;
  showStage();
  noteAddress('replace');
}

/** @returns {void} */
function startViewer() {
  for (const button of find('#modes').querySelectorAll('button')) button.onclick = () => setMode(button.dataset.mode ?? mode);
  find('#fit').onclick = () => setView(null);
  find('#zoom').onclick = () => zoomTo(1);
  find('#zoom-in').onclick = () => stepZoom(1);
  find('#zoom-out').onclick = () => stepZoom(-1);
  find('#worst').onclick = goToWorst;
  find('#wipe').oninput = showStage;
  new ResizeObserver(showStage).observe(stage);
}
