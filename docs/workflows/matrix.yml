# Plans several root modules, and merges their reports into one comment and one verdict.
name: Plan
on: pull_request
permissions:
  contents: read
concurrency: plan-${{ github.ref }}
jobs:
  plan:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        root: [dev, prod]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: hashicorp/setup-terraform@dfe3c3f87815947d99a8997f908cb6525fc44e9e # v4.0.1
        with:
          terraform_wrapper: false
      - working-directory: envs/${{ matrix.root }}
        run: |
          terraform init -input=false
          terraform plan -input=false -out=tfplan
          terraform show -json tfplan > plan.json
      - id: tfsift
        uses: OWNER/tfsift@v0
        with:
          plans: envs/${{ matrix.root }}/plan.json
          fail-on: never
          annotations: false
          summary: false
          comment: false
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: tfsift-${{ matrix.root }}
          overwrite: true
          path: ${{ steps.tfsift.outputs.json-file }}

  report:
    needs: plan
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - id: download
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: tfsift-*
          path: reports
      - id: tfsift
        uses: OWNER/tfsift@v0
        if: ${{ !cancelled() }}
        with:
          # If a job failed, the second line names a missing file, so that the comment says so.
          plans: |
            reports
            ${{ (needs.plan.result != 'success' || steps.download.outcome != 'success') && 'plan-of-a-failed-job' || '' }}
      # Only forks.yml needs this step.
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: ${{ !cancelled() }}
        with:
          name: whole-report
          path: ${{ steps.tfsift.outputs.json-file }}
          overwrite: true
