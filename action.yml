name: tfsift
description: Separates noise from real changes in Terraform and OpenTofu plans
branding:
  icon: filter
  color: purple

inputs:
  plans:
    description: Plans, folders of plans or tfsift's JSON reports; one path or glob on each line
    required: true
  source:
    description: The root module's folder; by default, the folder of each plan, if it holds Terraform files
  config:
    description: The configuration file; by default, the nearest .tfsift.toml
  baseline:
    description: An earlier JSON report, whose findings do not fail the step
  since:
    description: An earlier plan, folder of plans or JSON report; tfsift then says what is new since that plan
  fail-on:
    description: What fails the step; one of error, warning, note, change, new (which needs since) and never
    default: error
  annotations:
    description: Whether to annotate the .tf lines
    default: "true"
  summary:
    description: Whether to write the job summary
    default: "true"
  comment:
    description: Whether to keep a comment on the pull request; true, false or if-needed. Needs the permission pull-requests write
    default: "true"
  labels:
    description: Whether to keep labels such as destroys and noise only on the pull request; needs the comment
    default: "false"
  upload-html:
    description: Whether to upload the HTML report as an artifact, and link it from the comment
    default: "true"
  comment-key:
    description: A name for this step's comment, if several tfsift steps comment on one pull request
    default: default
  pull-request:
    description: The pull request's number, if the workflow's event has none
  commit:
    description: The commit that was planned, if the workflow's event has none
  sarif-file:
    description: Where to write SARIF; by default, a temporary folder
  upload-sarif:
    description: Whether to upload to code scanning; needs the permission security-events write
    default: "false"
  token:
    description: The token for the comment
    default: ${{ github.token }}
  version:
    description: The release of tfsift to run, such as 1.2.3; by default, the action's own

outputs:
  exit-code:
    description: 0 if the plans passed, 1 if they failed fail-on, 2 if one could not be read
    value: ${{ steps.lint.outputs.exit-code }}
  errors:
    description: How many findings are errors
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: How many findings are warnings
    value: ${{ steps.lint.outputs.warnings }}
  notes:
    description: How many findings are notes
    value: ${{ steps.lint.outputs.notes }}
  real:
    description: How many resource changes are real
    value: ${{ steps.lint.outputs.real }}
  unproven:
    description: How many resource changes are unproven
    value: ${{ steps.lint.outputs.unproven }}
  noise:
    description: How many resource changes are noise
    value: ${{ steps.lint.outputs.noise }}
  destroyed:
    description: How many objects are deleted or replaced
    value: ${{ steps.lint.outputs.destroyed }}
  creates:
    description: How many objects are created, not counting replacements
    value: ${{ steps.lint.outputs.creates }}
  updates:
    description: How many objects are updated in place, not counting noise
    value: ${{ steps.lint.outputs.updates }}
  replaces:
    description: How many objects are replaced
    value: ${{ steps.lint.outputs.replaces }}
  deletes:
    description: How many objects are deleted, not counting replacements
    value: ${{ steps.lint.outputs.deletes }}
  forgets:
    description: How many objects leave the state and are kept
    value: ${{ steps.lint.outputs.forgets }}
  imports:
    description: How many objects are imported
    value: ${{ steps.lint.outputs.imports }}
  moves:
    description: How many objects get a new address
    value: ${{ steps.lint.outputs.moves }}
  has-news:
    description: Whether fail-on new would fail; true or false
    value: ${{ steps.lint.outputs.has-news }}
  has-changes:
    description: Whether a plan is missing, errored or partial, or holds anything but in-place updates that are noise; true or false
    value: ${{ steps.lint.outputs.has-changes }}
  json-file:
    description: The JSON report, with secrets masked
    value: ${{ steps.lint.outputs.json-file }}
  markdown-file:
    description: The Markdown report
    value: ${{ steps.lint.outputs.markdown-file }}
  html-file:
    description: The HTML report
    value: ${{ steps.lint.outputs.html-file }}
  sarif-file:
    description: The SARIF report
    value: ${{ steps.lint.outputs.sarif-file }}

# An expression in `run` would be code, so values reach the scripts through `env` alone.
runs:
  using: composite
  steps:
    - name: Find tfsift
      id: find
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/find.sh"
      env:
        INPUT_VERSION: ${{ inputs.version }}

    - name: Restore an earlier build
      id: cache
      if: steps.find.outputs.cache-key != ''
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.find.outputs.cache-key }}
        path: ${{ steps.find.outputs.root }}

    - name: Build tfsift
      if: steps.find.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build.sh"
      env:
        BUILD_ROOT: ${{ steps.find.outputs.root }}

    # Saved at once: the usual post step would not run in a job that findings fail.
    - name: Save the build
      if: steps.find.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.find.outputs.cache-key }}
        path: ${{ steps.find.outputs.root }}

    - name: Lint the plans
      id: lint
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/lint.sh"
      env:
        TFSIFT: ${{ steps.find.outputs.binary }}
        INPUT_PLANS: ${{ inputs.plans }}
        INPUT_SOURCE: ${{ inputs.source }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ANNOTATIONS: ${{ inputs.annotations }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_LABELS: ${{ inputs.labels }}
        INPUT_UPLOAD_HTML: ${{ inputs.upload-html }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}

    # Where it cannot be uploaded, as on Enterprise Server, the comment goes without the link.
    - name: Upload the page
      id: page
      if: inputs.upload-html == 'true' && inputs.comment != 'false' && steps.lint.outputs.html-file != ''
      continue-on-error: true
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        path: ${{ steps.lint.outputs.html-file }}
        archive: "false"

    # The step that holds the token reads the masked report, never a plan.
    - name: Comment
      id: comment
      if: inputs.comment != 'false'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/comment.sh"
      env:
        TFSIFT: ${{ steps.find.outputs.binary }}
        REPORT: ${{ steps.lint.outputs.json-file }}
        PAGE: ${{ steps.page.outputs.artifact-url }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_LABELS: ${{ inputs.labels }}
        INPUT_COMMIT: ${{ inputs.commit }}
        INPUT_COMMENT_KEY: ${{ inputs.comment-key }}
        INPUT_PULL_REQUEST: ${{ inputs.pull-request }}
        GITHUB_TOKEN: ${{ inputs.token }}

    # An upload that lacks a plan would close that plan's alerts.
    - name: Upload to code scanning
      if: inputs.upload-sarif == 'true' && steps.lint.outputs.exit-code != '2'
      uses: github/codeql-action/upload-sarif@8aad20d150bbac5944a9f9d289da16a4b0d87c1e # v4.36.2
      with:
        sarif_file: ${{ steps.lint.outputs.sarif-file }}
        category: tfsift/${{ inputs.comment-key }}
        # The upload hashes each line that it finds below this folder, and warns for every result
        # that has a fingerprint already. Here it finds no sources, and Git still names the commit.
        checkout_path: ${{ github.workspace }}/.git

    - name: Pass or fail
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/verdict.sh"
      env:
        LINT_EXIT_CODE: ${{ steps.lint.outputs.exit-code }}
        COMMENT_EXIT_CODE: ${{ steps.comment.outputs.exit-code }}
