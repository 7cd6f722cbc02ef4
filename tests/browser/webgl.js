// Renders a fragment shader or a Shadertoy file with WebGL 2. A file's media lie beside it.
// Usage: node webgl.js SHADER WxH FIRST_FRAME FRAMES FOLDER [TEXTURE.png]
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { withPage } = require('./chromium');
const { play, readMedia } = require('./shadertoy');

const [shader, size, first, frames, folder, texture] = process.argv.slice(2);
const [width, height] = size.split('x').map(Number);
const code = fs.readFileSync(shader, 'utf8');
const inputs = texture ? [{ channel: 0, ctype: 'texture', src: texture, sampler: { filter: 'mipmap', wrap: 'repeat', vflip: 'true' } }] : [];
const passes = shader.endsWith('.json') ? JSON.parse(code).Shader.renderpass
  : [{ type: code.includes('mainImage') ? 'image' : 'plain', code, inputs }];
const media = readMedia(passes, path.dirname(texture ?? shader));
fs.mkdirSync(folder, { recursive: true });
withPage(async (page) => {
  await page.exposeFunction('saveFrame', (frame, data) =>
    fs.writeFileSync(path.join(folder, `${String(frame).padStart(5, '0')}.png`), data, 'base64'));
  await page.evaluate(play, { passes, media, width, height, first: +first, frames: +frames });
});
