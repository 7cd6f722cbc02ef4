// @ts-check
// The mouse and fingers on the pictures: pointing, dragging, pinching and the wheel.

/** Where each finger, or the pressed mouse, was last. @type {Map<number, Pair>} */
const pressed = new Map();
/** The pane in which a drag or a pinch began, or the wipe's divider. @type {HTMLElement} */
let held = stage;

/** @param {MouseEvent} event @returns {Pair} */
const placeOf = (event) => [event.clientX, event.clientY];

/** @param {Pair} place in the window @returns {HTMLElement} */
function paneAt([x, y]) {
  const second = find('#second').getBoundingClientRect();
  return find(mode === 'side' && x >= second.left && y >= second.top ? '#second' : '#first');
}

/** @param {HTMLElement} pane @param {Pair} place in the window @returns {Pair} */
function fromMiddle(pane, [x, y]) {
  const box = pane.getBoundingClientRect();
  return [x - box.left - box.width / 2, y - box.top - box.height / 2];
}

/** @param {Pair} place in the window @returns {Pair | null} */
function pixelAt(place) {
  const pane = paneAt(place);
  const [{ left, top }, corner] = [pane.getBoundingClientRect(), cornerIn(pane)];
  const pixel = [left, top].map((edge, axis) => Math.floor((place[axis] - edge - corner[axis]) / currentView().zoom));
  return pixel.every((at, axis) => at >= 0 && at < extent()[axis]) ? /** @type {Pair} */ (pixel) : null;
}

/** @returns {{middle: Pair, spread: number}} of the first two fingers; one alone has a spread of 1 */
function grip() {
  const [a, b = a] = pressed.values();
  return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.max(Math.hypot(a[0] - b[0], a[1] - b[1]), 1) };
}

/** The point of the picture that is between the fingers stays there. @param {PointerEvent} event @returns {void} */
function dragPictures(event) {
  const before = grip();
  pressed.set(event.pointerId, placeOf(event));
  const after = grip();
  const { x, y, zoom } = currentView();
  const next = clamp(zoom * after.spread / before.spread, LEAST_ZOOM, MOST_ZOOM);
  const [from, to] = [fromMiddle(held, before.middle), fromMiddle(held, after.middle)];
  setView({ x: x + from[0] / zoom - to[0] / next, y: y + from[1] / zoom - to[1] / next, zoom: next });
}

/** @param {PointerEvent} event @returns {void} */
function dragDivider(event) {
  const box = stage.getBoundingClientRect();
  findInput('#wipe').value = String(100 * (event.clientX - box.left) / box.width);
  showStage();
}

/** @returns {void} */
function startGestures() {
  stage.onpointerdown = (event) => {
    if (event.button !== 0 || event.target === find('#log') || event.target === find('#wipe')) return;
    held = event.target === find('#divider') && pressed.size === 0 ? find('#divider') : paneAt(placeOf(event));
    pressed.set(event.pointerId, placeOf(event));
    stage.setPointerCapture(event.pointerId);
    if (event.isPrimary) pick(pixelAt(placeOf(event)));
  };
  stage.onpointerup = stage.onpointercancel = (event) => { pressed.delete(event.pointerId); };
  stage.onpointermove = (event) => {
    if (!pressed.has(event.pointerId)) pick(pixelAt(placeOf(event)));
    else if (held === find('#divider')) dragDivider(event);
    else dragPictures(event);
  };

  let lastStep = -Infinity; // a touchpad sends dozens of events for one stroke
  stage.addEventListener('wheel', (event) => {
    if (event.target === find('#log') || event.deltaY === 0) return;
    event.preventDefault();
    const anchor = fromMiddle(paneAt(placeOf(event)), placeOf(event));
    if (event.ctrlKey) { // a pinch on a touchpad
      zoomTo(currentView().zoom * Math.exp(-clamp(event.deltaY, -50, 50) / 100), anchor);
    } else if (event.timeStamp - lastStep >= 120) {
      lastStep = event.timeStamp;
      stepZoom(event.deltaY < 0 ? 1 : -1, anchor);
    }
    pick(pixelAt(placeOf(event)));
  }, { passive: false });
}
