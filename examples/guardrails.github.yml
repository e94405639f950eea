# A GitHub Actions workflow: a pull request tests the policy and is gated on what it would block; main applies it.
# HANDRAIL_PACKAGE is the address of a tarball made with npm pack.
# HANDRAIL_REVIEW_KEY needs the role POLICY-REVIEWER, which can change nothing.
# HANDRAIL_API_KEY needs TASK-ADMIN, and DEFAULT-RULE-ADMIN too if the policy has default rules.
name: Guardrails

on:
  pull_request:
    paths: [policy.yaml]
  push:
    branches: [main]
    paths: [policy.yaml]

concurrency: guardrails-${{ github.ref }}

permissions:
  contents: read

jobs:
  policy:
    runs-on: ubuntu-latest
    env:
      HANDRAIL_URL: ${{ vars.HANDRAIL_URL }}
      HANDRAIL_API_KEY: ${{ secrets.HANDRAIL_REVIEW_KEY }}
      HANDRAIL_PACKAGE: ${{ vars.HANDRAIL_PACKAGE }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --global "$HANDRAIL_PACKAGE"
      - run: handrail policy test -f policy.yaml --junit report.xml
      # The back-test quotes logged prompts. Leave it out where the summary's readers may not see those.
      - if: github.event_name == 'pull_request'
        run: handrail policy plan -f policy.yaml --backtest --since 7d --max-newly-failing 2% --format markdown >> "$GITHUB_STEP_SUMMARY"
      - if: github.event_name == 'push'
        run: handrail policy apply -f policy.yaml --yes
        env:
          HANDRAIL_API_KEY: ${{ secrets.HANDRAIL_API_KEY }}
