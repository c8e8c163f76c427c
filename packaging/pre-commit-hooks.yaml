# Both need sweepscope on the PATH. They take no file names: an edit can break a recipe that it does not touch.
- id: sweepscope-lint
  name: Sweepscope lint
  description: Refuses a commit that brings a new error into the benchmark recipes.
  entry: sweepscope lint .
  args: [--base, HEAD]
  language: system
  files: \.(ya?ml|sh)$
  pass_filenames: false

- id: sweepscope-review
  name: Sweepscope review
  description: Reviews the branch against its merge base before a push, without the network.
  entry: sweepscope review --repo . --rev HEAD
  args: [--base, origin/HEAD]
  language: system
  always_run: true
  pass_filenames: false
  stages: [pre-push, manual]
