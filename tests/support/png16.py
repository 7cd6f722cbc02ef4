"""Reads a 16-bit PNG, which Pillow would cut to 8 bits, through ffmpeg."""

import subprocess

import numpy as np
from PIL import Image


def read16(path: str) -> np.ndarray:
    with Image.open(path) as image:
        width, height = image.size
        layout = {"RGB": "rgb48le", "RGBA": "rgba64le"}.get(image.mode, "gray16le")
    raw = subprocess.run(["ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", layout, "-"], capture_output=True, check=True).stdout
    return np.frombuffer(raw, "<u2").reshape(height, width, -1).squeeze().astype(int)
