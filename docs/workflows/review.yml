# Shows what a pull request adds to the plan of the main branch.
name: Review
on: pull_request
permissions:
  contents: read
  pull-requests: write
concurrency: review-${{ github.ref }}
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - uses: hashicorp/setup-terraform@dfe3c3f87815947d99a8997f908cb6525fc44e9e # v4.0.1
        with:
          terraform_wrapper: false
      - id: base
        # The pull request may be the cure for a broken main branch. It is then reviewed whole.
        continue-on-error: true
        working-directory: base/infra
        run: |
          terraform init -input=false
          terraform plan -input=false -lock=false -out=tfplan
          terraform show -json tfplan > plan.json
          echo "plan=base/infra/plan.json" >> "$GITHUB_OUTPUT"
      - working-directory: infra
        run: |
          terraform init -input=false
          terraform plan -input=false -out=tfplan
          terraform show -json tfplan > plan.json
      - uses: OWNER/tfsift@v0
        if: ${{ !cancelled() }}
        with:
          plans: infra/plan.json
          since: ${{ steps.base.outputs.plan }}
          labels: true
