// Drives the report that tests/full/test_browser.py makes: 1,000 frames, of which 500 to 502 differ.
// Usage: node report.js INDEX.html SCREENSHOT_FOLDER
'use strict';
const assert = require('node:assert/strict');
const { pathToFileURL } = require('node:url');
const { withPage } = require('./chromium');

const [index, screenshots] = process.argv.slice(2);

withPage(async (page) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => { throw error; });
  await page.goto(pathToFileURL(index).href);
  const name = () => page.textContent('#name');
  const style = (selector, property) =>
    page.$eval(selector, (element, wanted) => getComputedStyle(element)[wanted], property);
  const shoot = async (file) => {
    await page.evaluate(() => Promise.all([...document.images].filter((i) => i.src).map((i) => i.decode())));
    await page.screenshot({ path: `${screenshots}/${file}.png` });
  };

  assert.equal(await page.textContent('#failed'), '4 failed');
  assert.equal(await page.locator('#list li').count(), 1001);
  assert.equal(await name(), '00500.png', 'failures come first');
  assert.ok(requests.length <= 3, 'only the pictures in view are loaded');
  await shoot('side');

  await page.keyboard.press('ArrowLeft');
  assert.equal(await name(), '00499.png');
  assert.equal(await page.textContent('#verdict'), 'same');
  await page.keyboard.press('Shift+ArrowRight');
  assert.equal(await name(), '00509.png');
  await page.click('#list li >> nth=0');
  await page.keyboard.press('ArrowDown');
  assert.equal(await name(), '00501.png');

  await page.keyboard.press('2');
  const divider = await page.locator('#divider').boundingBox();
  await page.mouse.move(divider.x + 8, divider.y + 100);
  await page.mouse.down();
  await page.mouse.move(divider.x + 108, divider.y + 100);
  await page.mouse.up();
  assert.ok(Number(await page.inputValue('#wipe')) > 55);
  assert.match(await style('#second', 'clipPath'), /^inset/);
  await shoot('wipe');

  await page.keyboard.press('3');
  for (const state of ['hidden', 'visible']) await page.locator('#second').waitFor({ state });

  await page.click('text=Heat map');
  assert.match(await page.getAttribute('#first img', 'src'), /heat/);
  await shoot('heat');

  await page.keyboard.press('1');
  await page.keyboard.press('w');
  assert.equal(await page.textContent('#readout'), '1600%');
  assert.equal(await style('#first img', 'imageRendering'), 'pixelated');
  await shoot('zoom');

  await page.fill('#search', 'onerror');
  await page.click('#list li:visible');
  assert.equal(await name(), '<img src=x onerror=window.spoiled=1>&"<!--.png');
  assert.equal(await page.evaluate(() => window.spoiled), undefined);
  assert.ok(requests.every((url) => url.startsWith('file:')), 'it needs no network');
});
