// @ts-check
// The counts of each kind, the list in groups, and its filters.

/** Rows come in blocks, so that the browser can skip those that are out of sight. */
const BLOCK_ROWS = 200;

/** @type {Map<Result, HTMLElement>} */
const rows = new Map();
/** @type {{verdict: string, results: Result[], button: HTMLElement, section: HTMLElement}[]} */
const groups = [];
/** The one verdict that is listed, or '' for all. */
let onlyVerdict = '';
/** The results that pass the filters. */
let listed = failuresFirst;

/** @param {boolean} open on a small screen, where the list covers the pictures @returns {void} */
function openList(open) {
  document.body.classList.toggle('listing', open);
  find('#show-list').setAttribute('aria-expanded', String(open));
  if (open) markCurrentRow();
}

/** @returns {void} */
function markCurrentRow() {
  const [list, row] = [find('#list'), rows.get(current)];
  find('[aria-current]', list)?.removeAttribute('aria-current');
  row?.setAttribute('aria-current', 'true');
  if (!row?.offsetHeight) return;
  const [place, frame] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  const heading = find('h3', row.closest('section') ?? list).offsetHeight;
  list.scrollTop += clamp(0, place.bottom - frame.bottom, place.top - frame.top - heading);
}

/** @returns {void} */
function applyFilters() {
  const words = findInput('#search').value.toLowerCase().split(/\s+/);
  listed = groups.flatMap(({ verdict, results, button, section }) => {
    const matches = results.filter((result) => {
      const name = fullName(result).toLowerCase();
      const isListed = (!onlyVerdict || verdict === onlyVerdict) && words.every((word) => name.includes(word));
      rows.get(result)?.toggleAttribute('hidden', !isListed);
      return isListed;
    });
    for (const block of section.querySelectorAll('ol')) {
      block.style.setProperty('--rows', String(block.querySelectorAll('li:not([hidden])').length));
    }
    section.hidden = matches.length === 0;
    find('h3 span', section).textContent = (matches.length < results.length ? `${matches.length} of ` : '') + results.length;
    button.setAttribute('aria-pressed', String(verdict === onlyVerdict));
    return matches;
  });
  find('#no-match').hidden = listed.length > 0;
}

/** @param {string} verdict @param {Result[]} results @returns {void} */
function addGroup(verdict, results) {
  const { word, color } = KINDS[verdict];
  const [button, section] = [element('button', `${results.length} ${word}`), element('section')];
  section.appendChild(element('h3', word)).append(element('span'));
  for (const part of [button, section]) part.style.setProperty('--kind', color);
  button.onclick = () => {
    onlyVerdict = onlyVerdict === verdict ? '' : verdict;
    applyFilters();
    select(listed.includes(current) ? current : listed[0]);
  };
  for (const [i, result] of results.entries()) {
    const row = element('li', '', 'name');
    writeName(row, result);
    row.onclick = () => {
      openList(false);
      select(result);
    };
    rows.set(result, row);
    if (i % BLOCK_ROWS === 0) section.append(element('ol'));
    section.lastElementChild?.append(row);
  }
  find('#kinds').append(button);
  find('#list').append(section);
  groups.push({ verdict, results, button, section });
}

/** @returns {void} */
function startList() {
  document.title = `${report.failed ? `${report.failed} failed` : 'Passed'}: ${report.title}`;
  find('#title').textContent = find('#title').title = report.title;
  find('#failed').textContent = `${report.failed} failed`;
  find('#failed').classList.toggle('none', report.failed === 0);
  find('#passed').textContent = `${report.passed} passed`;
  for (const [verdict, results] of groupBy(failuresFirst, (result) => result.verdict)) addGroup(verdict, results);
  applyFilters();
  find('#orphans').hidden = report.orphans.length === 0;
  find('#orphans summary').textContent = `References that no case has: ${report.orphans.length}`;
  find('#orphans pre').textContent = report.orphans.join('\n');

  find('#show-list').onclick = () => openList(!document.body.classList.contains('listing'));
  find('#search').oninput = () => {
    applyFilters();
    select(listed.includes(current) ? current : listed[0], 'replace');
  };
}
