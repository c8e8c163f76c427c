<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.sweepscope.Sweepscope</id>
  <name>Sweepscope</name>
  <summary>Review LLM-inference benchmarks</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Sweepscope draws Pareto fronts of benchmark results for each model and sequence length, and says whether they can
      be believed. It lints a sweep and the recipes behind it, compares two runs, reviews a pull request, and launches
      small local runs.
    </p>
  </description>
  <launchable type="desktop-id">sweepscope.desktop</launchable>
  <provides>
    <binary>sweepscope</binary>
    <mediatype>application/x-sweepscope-snapshot+json</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
