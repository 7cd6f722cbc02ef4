// Drives the reports that tests/full/test_report.py makes.
// Usage: node report.js CHECK INDEX.html SCREENSHOT_FOLDER
'use strict';
const assert = require('node:assert/strict');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { withPage } = require('./chromium');

const [check, index, screenshots] = process.argv.slice(2);
const address = pathToFileURL(index).href;
const SERVED = 'http://report.invalid';

// The rule that test_report.py paints by.
const expectedAt = (x, y) => [x % 256, y % 256, (x * 7 + y * 13) % 256];

function driver(page) {
  const text = async (selector) => (await page.textContent(selector)).replace(/\s+/g, ' ').trim();
  const box = (selector) => page.locator(selector).boundingBox();
  const settle = () => page.waitForFunction(() => !document.querySelector('[data-state=loading]'));
  return {
    text,
    box,
    settle,
    texts: (selector) => page.locator(`${selector}:visible`).allTextContents(),
    style: (selector, property) => page.$eval(selector, (element, wanted) => getComputedStyle(element)[wanted], property),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async shows(selector, wanted) {
      for (let tries = 0; tries < 200 && await text(selector) !== wanted; tries++) await page.waitForTimeout(25);
      assert.equal(await text(selector), wanted);
    },
    async open(name, rest = '') {
      await page.goto(`${address}#picture=${encodeURIComponent(name)}${rest}`);
      await settle();
    },
    async shoot(file) {
      await settle();
      await page.screenshot({ path: `${screenshots}/${file}.png` });
    },
    // Where a pixel of a 320x200 picture is on the screen.
    async place(figure, x, y) {
      const picture = await box(`${figure} img`);
      return [picture.x + (x + 0.5) * picture.width / 320, picture.y + (y + 0.5) * picture.height / 200];
    },
  };
}

const CHECKS = {
  async kinds(page, { text, texts, press }) {
    assert.equal(await text('#totals'), '44 failed 8 passed');
    assert.deepEqual(await texts('#kinds button'), ['40 changed', '1 resized', '2 missing', '1 added', '8 same']);
    assert.deepEqual(await texts('#list h3'), ['changed40', 'resized1', 'missing2', 'added1', 'same8']);
    await page.click('text=2 missing');
    assert.deepEqual(await texts('#list li'), ['00041.png', '00042.png']);
    assert.deepEqual([await text('#name'), await text('#second .notice')], ['00041.png', 'There is no actual picture']);
    await page.click('text=2 missing');

    await page.click('#search');
    await page.keyboard.type('0001');
    assert.equal((await texts('#list li')).length, 11);
    assert.equal(await text('#name'), '00001.png', 'a digit that is typed goes to the filter');
    await press('ArrowDown', '4');
    assert.deepEqual([await text('#name'), await text('#modes [aria-pressed=true]')], ['00010.png', 'Heat map']);
    await press('/', 'End', 'ArrowRight');
    assert.equal(await text('#name'), '00011.png');
    for (const key of ['Enter', 'Escape']) await press('/', key, '1');
    assert.equal(await text('#modes [aria-pressed=true]'), 'Side by side');

    await page.fill('#search', 'onerror');
    assert.equal(await text('#name'), '<img src=x onerror=window.spoiled=1>&"#%+<!--.png');
    await page.reload();
    assert.match(await text('#name'), /^<img/);
    assert.equal(await page.evaluate(() => window.spoiled), undefined);
  },

  async pixels(page, drive) {
    const { text, box, place, shows, press } = drive;
    for (const width of [860, 960, 1000, 1050, 1100, 1150, 1920]) {
      await page.setViewportSize({ width, height: 700 });
      await page.mouse.move(0, 0);
      await drive.open('00003.png', '&at=160,100,1');
      const stage = await box('#stage');
      assert.equal((await box('#modes')).y, (await box('#zooms')).y, `one row of tools at ${width}`);
      assert.ok(await page.$eval('main', (main) => main.scrollWidth <= main.clientWidth));
      for (const [figure, x, y] of [['#first', 30, 63], ['#second', 270, 130]]) {
        await page.mouse.move(...await place(figure, x, y));
        await shows('#expected-value', `expected ${expectedAt(x, y).join(' ')}`);
        assert.deepEqual([await text('#pixel'), await text('#actual-value'), await text('#difference')],
          [`${x},${y}`, `actual ${expectedAt(x, y).join(' ')}`, 'equal']);
      }
      assert.deepEqual(await box('#stage'), stage, 'pointing moves nothing');
      if (width === 960) await drive.shoot('960');
    }
    await press('w');
    await shows('#actual-value', 'actual 255 70 0');
    assert.deepEqual([await text('#pixel'), await text('#expected-value'), await text('#difference'), await text('#zoom')],
      ['103,70', 'expected 103 70 95', '152 apart', '1600%']);
    assert.equal(await drive.style('#first img', 'imageRendering'), 'pixelated');
    const [[x, y], pane] = [await place('#first', 103, 70), await box('#first')];
    assert.ok(Math.hypot(x - pane.x - pane.width / 2, y - pane.y - pane.height / 2) <= 1);
    await press('ArrowRight');
    await shows('#actual-value', 'actual 103 70 95');

    await drive.open('00040.png'); // the actual is cut to 300 pixels
    await page.mouse.move(...await place('#first', 310, 199));
    await shows('#actual-value', 'actual none');
    assert.equal(await text('#expected-value'), `expected ${expectedAt(310, 199).join(' ')}`);
  },

  async zoom(page, drive) {
    const { text, press, box, style } = drive;
    for (const [width, key, seen] of [[870, '+', ['100%', '200%']], [870, '-', ['50%', '25%']], [2400, '-', ['200%', '100%']]]) {
      await page.setViewportSize({ width, height: width / 2 + 70 });
      await press('0');
      for (const zoom of seen) {
        await press(key);
        assert.equal(await text('#zoom'), zoom);
      }
    }
    await press('+');
    await page.click('#zoom');
    assert.equal((await box('#first img')).width, 320);

    await page.setViewportSize({ width: 1200, height: 700 });
    await press('2');
    const divider = await box('#divider');
    await page.mouse.move(divider.x + 14, divider.y + 100);
    await page.mouse.down();
    await page.mouse.move(divider.x + 114, divider.y + 100);
    await page.mouse.up();
    assert.ok(Math.abs((await box('#divider')).x - divider.x - 100) < 1);
    assert.match(await style('#second', 'clipPath'), /^inset/);
    await page.focus('#wipe');
    await press('ArrowLeft', 'ArrowLeft');
    assert.ok((await box('#divider')).x < divider.x + 90, 'the slider has the arrow keys');
    assert.equal(await text('#name'), '00000.png');
    await press('Escape', 'ArrowRight');
    assert.equal(await text('#name'), '00001.png');

    await press('3');
    for (const state of ['hidden', 'visible']) await page.locator('#second').waitFor({ state });
    await page.click('text=Heat map');
    assert.match(await page.getAttribute('#first img', 'src'), /heat/);
  },

  async address(page, { text, press, shows }) {
    const state = async () => [await text('#name'), await text('#modes [aria-pressed=true]'), await text('#zoom')];
    const first = await state();
    await press('Shift+ArrowRight', 'ArrowRight', '2', 'w');
    await page.waitForURL(/#picture=00011.png&view=wipe&at=111.5,70.5,16$/);
    await page.reload();
    assert.deepEqual(await state(), ['00011.png', 'Wipe', '1600%']);
    await page.goBack();
    await shows('#name', '00010.png');
    await page.goBack();
    assert.deepEqual(await state(), first);
    await page.goForward();
    await shows('#name', '00010.png');
    await page.goto(`${address}#picture=gone.png&view=%&at=a,,0`);
    assert.match(await text('#message'), /^This report has no gone.png/);
  },

  // Only a page that is served can have its pictures held back. The test answers each request itself.
  async loading(page, drive) {
    const { text, press, shows } = drive;
    let release;
    const released = new Promise((resolve) => { release = resolve; });
    await page.route('**', async (route) => {
      const file = new URL(route.request().url()).pathname;
      if (/\/1-/.test(file)) await released;
      await (/\/1-(actual|values)/.test(file) ? route.abort() : route.fulfill({ path: path.join(path.dirname(index), file) }));
    });
    await page.goto(`${SERVED}/index.html`);
    await drive.settle();
    assert.equal(await page.locator('#stage img:visible').count(), 2);
    await press('ArrowRight');
    assert.deepEqual([await page.locator('#stage img:visible').count(), await text('#first .notice')], [0, 'Loading…']);
    release();
    await drive.shoot('broken');
    assert.deepEqual([await page.isVisible('#first img'), await page.isVisible('#second img')], [true, false]);
    assert.match(await text('#second .notice'), /actual.png could not be loaded$/);
    await press('w');
    await shows('#expected-value', 'its values could not be loaded');
  },

  async formats(page, drive) {
    const { text, texts, press, shows } = drive;
    assert.deepEqual(await texts('#kinds button'), ['1 in error', '4 changed', '1 retimed', '1 in another colour space', '1 same']);
    for (const [name, expected, actual] of [['moving.png', '103 70 95', '255 70 0'], ['lossless.webp', '103 70 95 255', '103 70 95 7'],
      ['deep.png', '100 100 100', '200.004 200.004 200.004'], ['flat.jpg', '128 128 128', '64 64 64']]) {
      await drive.open(name);
      assert.deepEqual(await page.$$eval('#stage img', (images) => images.map((image) => image.naturalWidth)), [320, 320]);
      await press('w');
      await shows('#expected-value', `expected ${expected}`);
      await shows('#actual-value', `actual ${actual}`);
    }
    await drive.open('moving.png', '&view=heat');
    assert.match(await text('#first figcaption'), /frame 2\b/);
    assert.ok(await page.isVisible('#ignored'));
    await drive.shoot('animation');
    await drive.open('broken.png');
    assert.deepEqual([await text('#verdict'), await text('#first .notice')], ['in error', 'Nothing was compared']);
  },

  async suites(page, drive) {
    const { text, texts, press } = drive;
    assert.deepEqual(await texts('#list h3'), ['in error1', 'changed2', 'same2']);
    assert.match(await text('#log'), /undeclared/);
    await drive.shoot('error');
    await press('ArrowDown');
    assert.deepEqual([await text('#name'), await text('#position')], ['b.suite/rings/00000.png', '1 of 2']);
    assert.deepEqual(await texts('#commands dt'), ['reproduce', 'accept']);
    await drive.shoot('suites');
    await page.setViewportSize({ width: 390, height: 750 });
    await drive.shoot('suites-390');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  },

  async phone(page, drive) {
    const { text, box, place, shows } = drive;
    await page.setViewportSize({ width: 390, height: 750 });
    await drive.open('00003.png');
    for (const selector of ['#first img', '#second img', '#worst', '#modes', '#timeline', '#next-failure', '#kinds']) {
      const { x, y, width, height } = await box(selector);
      assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 750, selector);
    }
    assert.ok((await box('#first img')).width > 200);
    await drive.shoot('390');

    await page.tap('#show-list');
    await drive.shoot('390-list');
    await page.tap('#list li >> text=00007');
    assert.deepEqual([await text('#name'), await page.isVisible('#list')], ['00007.png', false]);

    await page.tap('text=Heat map');
    await drive.settle();
    const [x, y] = await place('#first', 100, 80);
    await page.touchscreen.tap(x, y);
    await shows('#expected-value', `expected ${expectedAt(100, 80).join(' ')}`);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: offsets.map((dx, id) => ({ x: x + dx, y, id })) });
    await touch('touchStart', -20, 20);
    for (const dx of [40, 60]) await touch('touchMove', -dx, dx);
    await touch('touchEnd');
    await shows('#zoom', '300%');
    const [newX, newY] = await place('#first', 100, 80);
    assert.ok(Math.hypot(newX - x, newY - y) < 3, 'the pixel between the fingers stays there');
  },

  async thousand(page, drive, requests) {
    const { text, box, press } = drive;
    assert.equal(await page.locator('#list li').count(), 1000);
    assert.match(await text('#name'), /-00137-/, 'failures come first');
    assert.equal(requests.length, 3, 'only the pictures in view are loaded');
    for (const width of [1360, 390]) {
      await page.setViewportSize({ width, height: 750 });
      await drive.shoot(`thousand-${width}`);
      for (const name of width > 390 ? ['#name', '#list li[aria-current]'] : ['#name']) {
        const [whole, number] = [await box(name), await box(`${name} .number`)];
        assert.ok(number.width > 30 && number.x + number.width <= Math.min(whole.x + whole.width, width));
        assert.match(await text(`${name} .number`), /^00\d\d\d$/);
      }
      const reds = await page.$eval('#timeline canvas', (canvas) =>
        [...canvas.getContext('2d').getImageData(0, 2, canvas.width, 1).data].filter((level, i) => i % 4 === 0 && level > 200).length);
      assert.equal(reds, 12, 'each of three failures is 4 pixels wide, even the current one');
      const strip = await box('#timeline');
      await page.mouse.click(strip.x + strip.width * 0.5015 + 3, strip.y + 15);
      assert.equal(await text('#position'), '502 of 1000');
    }
    await press('n');
    assert.equal(await text('#position'), '1000 of 1000');
    await press('ArrowLeft');
    assert.equal(await text('#verdict'), 'same');
    await page.click('#show-list');
    const [row, list] = [await box('#list [aria-current]'), await box('#list')];
    assert.ok(row.y >= list.y && row.y + row.height <= list.y + list.height + 1, 'the list follows');
  },
};

withPage(async (page) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => { throw error; });
  await page.goto(address);
  const drive = driver(page);
  await drive.settle();
  await CHECKS[check](page, drive, requests);
  assert.ok(requests.every((url) => url.startsWith('file:') || url.startsWith(SERVED)), 'it needs no network');
}, { hasTouch: check === 'phone' });
