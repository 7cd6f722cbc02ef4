// @ts-check
// The frames of the current sequence, in a strip where every failure can be seen and hit.

const timeline = find('#timeline');
/** In CSS pixels: the least width of a failure, and how near a click must come to one. */
const [FAILURE_WIDTH, FAILURE_REACH] = [4, 6];

/** @returns {void} */
function showTimeline() {
  const frames = sequence();
  const index = frames.indexOf(current);
  find('#position').textContent = `${index + 1} of ${frames.length}`;
  find('#position').style.minWidth = `${2 * String(frames.length).length + 3}ch`;
  find('#playhead').style.left = `${100 * (index + 0.5) / frames.length}%`;
  find('#back').toggleAttribute('disabled', index === 0);
  find('#forward').toggleAttribute('disabled', index === frames.length - 1);

  const canvas = /** @type {HTMLCanvasElement} */ (find('canvas', timeline));
  const width = canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const pitch = width / frames.length;
  const gap = pitch >= 6 * devicePixelRatio ? Math.ceil(devicePixelRatio) : 0;
  /** @param {number} i @param {number} least width @param {number} share of the height @returns {void} */
  const mark = (i, least, share) => {
    const [start, end] = [i, i + 1].map((edge) => Math.round(edge * pitch));
    const across = Math.max(end - start - gap, least);
    const left = clamp(Math.floor((start + end - gap - across) / 2), 0, width - across);
    context.fillRect(left, Math.round(height * (1 - share) / 2), across, Math.round(height * share));
  };
  context.fillStyle = '#2f6448';
  for (let i = 0; i < frames.length; i += Math.max(Math.floor(1 / pitch), 1)) mark(i, 1, 0.4);
  frames.forEach((result, i) => {
    if (result.passed) return;
    context.fillStyle = KINDS[result.verdict].color;
    mark(i, Math.round(FAILURE_WIDTH * devicePixelRatio), 1);
  });
}

/** @param {PointerEvent} event @returns {Result} the frame there; or a failure close by, if frames are too thin to hit */
function frameAt(event) {
  const [frames, box] = [sequence(), timeline.getBoundingClientRect()];
  const pitch = box.width / frames.length;
  const index = clamp(Math.floor((event.clientX - box.left) / pitch), 0, frames.length - 1);
  for (let away = 0; away * pitch <= FAILURE_REACH; away++) {
    const failure = [frames[index - away], frames[index + away]].find((result) => result && !result.passed);
    if (failure) return failure;
  }
  return frames[index];
}

/** @returns {void} */
function startTimeline() {
  timeline.onpointerdown = (event) => {
    timeline.setPointerCapture(event.pointerId);
    select(frameAt(event));
  };
  timeline.onpointermove = (event) => {
    if (timeline.hasPointerCapture(event.pointerId)) select(frameAt(event), 'replace');
  };
  new ResizeObserver(showTimeline).observe(timeline);
}
