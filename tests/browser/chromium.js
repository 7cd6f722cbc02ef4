// Starts the system's Chromium, headless, drawing WebGL with the system's llvmpipe.
'use strict';
const { execFileSync } = require('node:child_process');
const { chromium } = require('playwright-core');

exports.withPage = async (use, options = {}) => {
  const browser = await chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-quic', '--no-first-run', '--disable-background-networking',
      '--disable-component-update', '--disable-sync',
      '--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist'],
    env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: '1', EGL_PLATFORM: 'surfaceless' },
  });
  try {
    await use(await browser.newPage({ viewport: { width: 1360, height: 820 }, ...options }));
  } finally {
    await browser.close();
  }
};
