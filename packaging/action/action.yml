name: Sweepscope
description: Lint a change to benchmark recipes, or review a pull request together with its results.
branding:
  icon: trending-up
  color: blue

inputs:
  command:
    description: lint or review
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
  binary:
    description: An installed sweepscope. Empty to build this version, which needs Debian 12.
    default: ""

runs:
  using: composite
  steps:
    - if: inputs.binary == ''
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/sweepscope-ccache
        key: sweepscope-ccache-${{ runner.os }}-${{ runner.arch }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/run.sh"'
      # Through the environment, so that no input is ever read as a script.
      env:
        CCACHE_DIR: ${{ runner.temp }}/sweepscope-ccache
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
