// Renders a fragment shader with WebGL 2, hosted as Shadertoy or glslViewer would host it.
// Usage: node webgl.js SHADER WxH FIRST_FRAME FRAMES FOLDER [TEXTURE.png]
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { withPage } = require('./chromium');

// Runs in the page.
async function render({ source, width, height, first, frames, texture }) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  if (source.includes('mainImage')) {
    source = `#version 300 es
      precision highp float; precision highp int;
      uniform vec3 iResolution; uniform float iTime; uniform int iFrame; uniform sampler2D iChannel0;
      out vec4 hostColor;
      ${source}
      void main() { mainImage(hostColor, gl_FragCoord.xy); hostColor.a = 1.0; }`;
  }
  const vertex = source.startsWith('#version 300') ? '#version 300 es\nin' : 'attribute';
  const program = gl.createProgram();
  for (const [stage, text] of [[gl.FRAGMENT_SHADER, source],
    [gl.VERTEX_SHADER, `${vertex} vec4 corner; void main() { gl_Position = corner; }`]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  if (texture) {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${texture}` });
    await image.decode();
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  }
  const uniform = (name) => gl.getUniformLocation(program, name);
  gl.uniform3f(uniform('iResolution'), width, height, 1);
  gl.uniform2f(uniform('u_resolution'), width, height);

  const save = async (frame, blob) => {
    const reader = new FileReader();
    reader.readAsDataURL(await blob);
    await new Promise((resolve) => { reader.onload = resolve; });
    await window.saveFrame(frame, reader.result.split(',')[1]);
  };
  const saving = [];
  for (let frame = first; frame < first + frames; frame++) {
    gl.uniform1f(uniform('iTime'), frame / 60);
    gl.uniform1f(uniform('u_time'), frame / 60);
    gl.uniform1i(uniform('iFrame'), frame);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    saving.push(save(frame, new Promise((resolve) => canvas.toBlob(resolve, 'image/png'))));
    if (saving.length > 2) await saving.shift();
  }
  await Promise.all(saving);
}

const [shader, size, first, frames, folder, texture] = process.argv.slice(2);
const [width, height] = size.split('x').map(Number);
fs.mkdirSync(folder, { recursive: true });
withPage(async (page) => {
  await page.exposeFunction('saveFrame', (frame, data) =>
    fs.writeFileSync(path.join(folder, `${String(frame).padStart(5, '0')}.png`), data, 'base64'));
  await page.evaluate(render, {
    source: fs.readFileSync(shader, 'utf8'), width, height, first: +first, frames: +frames,
    texture: texture && fs.readFileSync(texture, 'base64'),
  });
});
