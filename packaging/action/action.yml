name: Sweepscope
description: Lint a change to benchmark recipes, or review a pull request together with its results.
branding:
  icon: trending-up
  color: blue

inputs:
  command:
    description: lint or review; or install, which only puts sweepscope on the PATH
    default: lint
  path:
    description: The checkout
    default: .
  base:
    description: For lint, the revision since which findings are new. Empty for all findings.
    default: ${{ github.event.pull_request.base.sha }}
  pull-request:
    description: For review, its URL
    default: ${{ github.event.pull_request.html_url }}
  baseline:
    description: For review, a path or URL to compare with. Empty for the InferenceX API.
    default: ""
  allow-missing:
    description: true judges only the points that both the results and the baseline have.
    default: "false"
  output:
    description: For review, the folder of the report
    default: sweepscope-review
  comment:
    description: For review, true to post the report or update the earlier comment
    default: "false"
  token:
    description: For review. It must read Actions, and for a comment write to pull requests.
    default: ${{ github.token }}
  archive:
    description: The URL or path of a portable archive. Empty for that of this action's release, or else a build.
    default: ""
  sha256:
    description: The archive's checksum. Empty for the one that the release publishes.
    default: ""
  binary:
    description: An installed sweepscope, in place of an archive
    default: ""

runs:
  using: composite
  steps:
    - id: find
      if: inputs.binary == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/obtain.sh" find'
      env:
        ACTION_REF: ${{ github.action_ref }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_ARCHIVE: ${{ inputs.archive }}
        INPUT_SHA256: ${{ inputs.sha256 }}
    - id: cache
      if: steps.find.outputs.cache-key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/sweepscope.tar.gz
        key: ${{ steps.find.outputs.cache-key }}
    - if: steps.find.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/obtain.sh" build'
    # Here, as actions/cache alone saves only if the job passes, and a finding fails it.
    - if: steps.find.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/sweepscope.tar.gz
        key: ${{ steps.find.outputs.cache-key }}
    - if: inputs.binary == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/obtain.sh" unpack'
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/run.sh"'
      # Through the environment, so that no input is ever read as a script.
      env:
        GH_TOKEN: ${{ inputs.token }}
        INPUT_ALLOW_MISSING: ${{ inputs.allow-missing }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_BINARY: ${{ inputs.binary }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_PULL_REQUEST: ${{ inputs.pull-request }}
