<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sweepscope-snapshot+json">
    <comment>Sweepscope snapshot</comment>
    <sub-class-of type="application/json"/>
    <icon name="sweepscope"/>
    <glob pattern="*.sweep.json" weight="60"/>
  </mime-type>
</mime-info>
