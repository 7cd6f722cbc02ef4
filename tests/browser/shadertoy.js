// A Shadertoy player in WebGL 2, to hold flipbook against. It reads the API's form of a file.
'use strict';
const fs = require('node:fs');
const path = require('node:path');

/**
 * @typedef {{ channel: number, id: number, ctype: string, src: string, sampler: Record<string, string> }} Input
 * @typedef {{ type: string, code: string, inputs: Input[], outputs: { id: number }[] }} Pass
 * @typedef {{ passes: Pass[], media: Record<string, string[]>, width: number, height: number, first: number, frames: number }} Job
 */

/**
 * The files that the passes read, in base64: six for a cube map, or else one.
 * @param {Pass[]} passes
 * @param {string} folder
 * @returns {Record<string, string[]>}
 */
exports.readMedia = (passes, folder) => Object.fromEntries(passes.flatMap((pass) => pass.inputs)
  .filter((input) => ['texture', 'cubemap', 'volume'].includes(input.ctype) && input.id !== 41)
  .map(({ src, ctype }) => {
    const { name, ext } = path.parse(src);
    const faces = ctype === 'cubemap' ? ['', '_1', '_2', '_3', '_4', '_5'] : [''];
    return [src, faces.map((face) => fs.readFileSync(path.join(folder, name + face + ext), 'base64'))];
  }));

/**
 * Runs in the page, and hands each frame to window.saveFrame as a PNG in base64.
 * @param {Job} job
 */
exports.play = async ({ passes, media, width, height, first, frames }) => {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  gl.getExtension('EXT_color_buffer_float');
  gl.getExtension('OES_texture_float_linear');
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  const CUBE_SIDE = 1024;
  const kindOf = (ctype) => ({ cubemap: [gl.TEXTURE_CUBE_MAP, 'samplerCube'], volume: [gl.TEXTURE_3D, 'sampler3D'] })[ctype]
    ?? [gl.TEXTURE_2D, 'sampler2D'];
  const facesOf = (target) => target === gl.TEXTURE_CUBE_MAP ? [0, 1, 2, 3, 4, 5].map((i) => gl.TEXTURE_CUBE_MAP_POSITIVE_X + i) : [target];

  const wrap = (pass) => {
    const common = passes.find((other) => other.type === 'common')?.code ?? '';
    if (pass.type === 'plain') return pass.code;
    const samplers = [0, 1, 2, 3].map((i) => `uniform highp ${kindOf(pass.inputs.find((input) => input.channel === i)?.ctype)[1]} iChannel${i};`);
    const call = pass.type === 'cubemap'
      ? `vec2 p = gl_FragCoord.xy / iResolution.xy * 2.0 - 1.0;
         mainCubemap(hostColor, gl_FragCoord.xy, vec3(0), normalize(hostFace * vec3(p, 1)));`
      : 'mainImage(hostColor, gl_FragCoord.xy);';
    return `#version 300 es
      precision highp float; precision highp int; precision highp sampler2D; precision highp sampler3D;
      #define HW_PERFORMANCE 1
      uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate; uniform int iFrame; uniform mat3 hostFace;
      uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4]; ${samplers.join(' ')}
      out vec4 hostColor;
      ${pass.type === 'cubemap' ? 'void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d);' : 'void mainImage(out vec4 c, vec2 p);'}
      void main() { ${call} ${pass.type === 'image' ? 'hostColor.a = 1.0;' : ''} }
      ${common}\n${pass.code}\n`;
  };

  const build = (source) => {
    const vertex = source.startsWith('#version 300') ? '#version 300 es\nin' : 'attribute';
    const program = gl.createProgram();
    for (const [stage, text] of [[gl.FRAGMENT_SHADER, source], [gl.VERTEX_SHADER, `${vertex} vec4 corner; void main() { gl_Position = corner; }`]]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    return program;
  };

  const makeTexture = (target, size) => {
    const name = gl.createTexture();
    gl.bindTexture(target, name);
    return { name, size };
  };

  const load = async ({ ctype, src, sampler }) => {
    const [target] = kindOf(ctype);
    const flips = sampler.vflip === 'true' && ctype !== 'volume';
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flips);
    if (ctype === 'keyboard') {
      const texture = makeTexture(target, [256, 3, 1]);
      gl.texStorage2D(target, 1, gl.R8, 256, 3);
      return texture;
    }
    const files = media[src].map((text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
    if (ctype === 'volume') {
      const texture = makeTexture(target, [...new Uint32Array(files[0].buffer, 4, 3)]);
      const [stored, given] = files[0][16] === 1 ? [gl.R8, gl.RED] : [gl.RGBA8, gl.RGBA];
      gl.texImage3D(target, 0, stored, ...texture.size, 0, given, gl.UNSIGNED_BYTE, files[0].subarray(20));
      return texture;
    }
    const images = await Promise.all(files.map((file) => createImageBitmap(new Blob([file]),
      { premultiplyAlpha: 'none', colorSpaceConversion: 'none', ...(flips && { imageOrientation: 'flipY' }) })));
    if (flips && ctype === 'cubemap') [images[2], images[3]] = [images[3], images[2]];
    const texture = makeTexture(target, [images[0].width, images[0].height, 1]);
    facesOf(target).forEach((face, i) => gl.texImage2D(face, 0, sampler.srgb === 'true' ? gl.SRGB8_ALPHA8 : gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, images[i]));
    return texture;
  };

  const steps = ['buffer', 'cubemap', 'image', 'plain'].flatMap((type) => passes.filter((pass) => pass.type === type)).map((pass) => {
    const [target] = kindOf(pass.type);
    const size = pass.type === 'cubemap' ? [CUBE_SIDE, CUBE_SIDE, 1] : [width, height, 1];
    const pair = ['buffer', 'cubemap'].includes(pass.type) ? [0, 1].map(() => {
      const texture = makeTexture(target, size);
      for (const face of facesOf(target)) gl.texImage2D(face, 0, pass.type === 'cubemap' ? gl.RGBA16F : gl.RGBA32F, size[0], size[1], 0, gl.RGBA, gl.FLOAT, null);
      return texture;
    }) : null;
    return { pass, target, size, pair };
  });

  const draw = ({ pass, program, target, size, pair }, frame) => {
    gl.useProgram(program);
    const uniform = (name) => gl.getUniformLocation(program, name);
    for (const channel of [0, 1, 2, 3]) {
      const input = pass.inputs.find((other) => other.channel === channel);
      const [inputTarget] = kindOf(input?.ctype);
      const texture = input && (input.texture ?? steps.find((step) => step.pair && step.pass.outputs[0].id === input.id)?.pair[0]);
      gl.activeTexture(gl.TEXTURE0 + channel);
      gl.bindTexture(inputTarget, texture?.name ?? null);
      gl.uniform1i(uniform(`iChannel${channel}`), channel);
      if (!texture) continue;
      const { filter, wrap: edge } = input.sampler;
      if (filter === 'mipmap' && !texture.hasMipmaps) gl.generateMipmap(inputTarget);
      texture.hasMipmaps ||= filter === 'mipmap';
      input.state ??= gl.createSampler();
      gl.bindSampler(channel, input.state);
      gl.samplerParameteri(input.state, gl.TEXTURE_MIN_FILTER, { nearest: gl.NEAREST, linear: gl.LINEAR, mipmap: gl.LINEAR_MIPMAP_LINEAR }[filter]);
      gl.samplerParameteri(input.state, gl.TEXTURE_MAG_FILTER, filter === 'nearest' ? gl.NEAREST : gl.LINEAR);
      for (const axis of 'STR') gl.samplerParameteri(input.state, gl[`TEXTURE_WRAP_${axis}`], edge === 'repeat' ? gl.REPEAT : gl.CLAMP_TO_EDGE);
      gl.uniform3fv(uniform(`iChannelResolution[${channel}]`), texture.size);
    }
    gl.uniform3fv(uniform('iResolution'), size);
    gl.uniform2f(uniform('u_resolution'), width, height);
    gl.uniform1i(uniform('iFrame'), frame);
    gl.uniform4f(uniform('iDate'), 2000, 0, 1, frame / 60);
    for (const [name, value] of Object.entries({ iTime: frame / 60, u_time: frame / 60, iTimeDelta: 1 / 60, iFrameRate: 60, iSampleRate: 44100 })) gl.uniform1f(uniform(name), value);
    gl.viewport(0, 0, size[0], size[1]);
    gl.bindFramebuffer(gl.FRAMEBUFFER, pair ? framebuffer : null);
    pair?.reverse();
    facesOf(target).forEach((face, i) => {
      if (pair) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, face, pair[0].name, 0);
      // Each face's right, up and forward.
      gl.uniformMatrix3fv(uniform('hostFace'), false, [
        [0, 0, -1, 0, -1, 0, 1, 0, 0], [0, 0, 1, 0, -1, 0, -1, 0, 0], [1, 0, 0, 0, 0, 1, 0, 1, 0],
        [1, 0, 0, 0, 0, -1, 0, -1, 0], [1, 0, 0, 0, -1, 0, 0, 0, 1], [-1, 0, 0, 0, -1, 0, 0, 0, -1]][i]);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    });
    if (pair) pair[0].hasMipmaps = false;
  };

  const save = async (frame, blob) => {
    const reader = new FileReader();
    reader.readAsDataURL(await blob);
    await new Promise((resolve) => { reader.onload = resolve; });
    await window.saveFrame(frame, reader.result.split(',')[1]);
  };

  const framebuffer = gl.createFramebuffer();
  try {
    for (const step of steps) {
      step.program = build(wrap(step.pass));
      for (const input of step.pass.inputs) {
        if (input.src in media || input.ctype === 'keyboard') input.texture = await load(input);
      }
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    const saving = [];
    for (let frame = steps.length > 1 ? 0 : first; frame < first + frames; frame++) {
      for (const step of steps) if (step.pair || frame >= first) draw(step, frame);
      if (frame >= first) saving.push(save(frame, new Promise((resolve) => canvas.toBlob(resolve, 'image/png'))));
      if (saving.length > 2) await saving.shift();
    }
    await Promise.all(saving);
  } finally {
    gl.getExtension('WEBGL_lose_context').loseContext();
  }
};
