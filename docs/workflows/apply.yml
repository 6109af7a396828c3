# Applies only what the reviewers approved. It needs the secret PLAN_KEY, and the environment
# `production` with required reviewers.
name: Apply
on:
  push:
    branches: [main]
permissions:
  contents: read
concurrency: apply
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: hashicorp/setup-terraform@dfe3c3f87815947d99a8997f908cb6525fc44e9e # v4.0.1
        with:
          terraform_wrapper: false
      - working-directory: infra
        run: |
          terraform init -input=false
          terraform plan -input=false -out=tfplan
          terraform show -json tfplan > plan.json
      - uses: OWNER/tfsift@v0
        with:
          plans: infra/plan.json
          fail-on: never # the reviewers decide
      - run: |
          : "${PLAN_KEY:?Set the secret PLAN_KEY.}"
          tar -C infra -cf plan.tar tfplan plan.json
          openssl enc -aes-256-cbc -pbkdf2 -pass env:PLAN_KEY -in plan.tar -out plan.enc
        env:
          PLAN_KEY: ${{ secrets.PLAN_KEY }}
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: approved
          path: plan.enc
          overwrite: true
          retention-days: 7

  apply:
    needs: plan
    runs-on: ubuntu-latest
    environment: production
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: hashicorp/setup-terraform@dfe3c3f87815947d99a8997f908cb6525fc44e9e # v4.0.1
        with:
          terraform_wrapper: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: approved
          path: approved
      - working-directory: approved
        run: |
          openssl enc -d -aes-256-cbc -pbkdf2 -pass env:PLAN_KEY -in plan.enc -out plan.tar
          tar -xf plan.tar
        env:
          PLAN_KEY: ${{ secrets.PLAN_KEY }}
      - working-directory: infra
        run: |
          terraform init -input=false
          terraform plan -input=false -out=tfplan
          terraform show -json tfplan > plan.json
      - uses: OWNER/tfsift@v0
        with:
          plans: infra/plan.json
          since: approved/plan.json
          fail-on: new
      - working-directory: infra
        run: terraform apply -input=false tfplan
