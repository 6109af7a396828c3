# Posts the report of a pull request from a fork. It follows the workflow in matrix.yml.
name: Comment on forks
on: # zizmor: ignore[dangerous-triggers] Nothing from the fork is run.
  workflow_run:
    workflows: [Plan]
    types: [completed]
permissions: {}
concurrency: comment-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}
jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository
    runs-on: ubuntu-latest
    permissions:
      actions: read
      pull-requests: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          # A pattern may match nothing. The comment then says that there is no plan.
          pattern: whole-report
          path: ${{ runner.temp }}/reports
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      # The number comes from GitHub: an artifact could name any pull request.
      - id: pull
        run: gh pr view "$HEAD" --json number --jq '"number=\(.number)"' >> "$GITHUB_OUTPUT"
        env:
          HEAD: ${{ github.event.workflow_run.head_repository.owner.login }}:${{ github.event.workflow_run.head_branch }}
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
      - uses: OWNER/tfsift@v0
        with:
          plans: ${{ runner.temp }}/reports
          pull-request: ${{ steps.pull.outputs.number }}
          fail-on: never
          annotations: false
