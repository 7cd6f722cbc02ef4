<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="frames/00001.png against frames/00000.png" tests="1" failures="1" errors="0">
    <testcase classname="frames/00001.png against frames/00000.png" name="00001.png">
      <failure type="different" message="114 pixels differ; the worst by 54 levels at 17,10; PSNR 33.4 dB; 74 by more than 2 levels (3 allowed), at most 56 of them touching (8 allowed)">problem: 114 pixels differ; the worst by 54 levels at 17,10; PSNR 33.4 dB; 74 by more than 2 levels (3 allowed), at most 56 of them touching (8 allowed)
expected: frames/00000.png
actual: frames/00001.png
</failure>
    </testcase>
  </testsuite>
</testsuites>
