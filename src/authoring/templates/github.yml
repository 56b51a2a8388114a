# Checks the findings catalogue, reports on pull requests, and publishes the site. No job needs a secret.
# Under Settings > Pages, choose GitHub Actions as the source.
name: Findings

on:
  pull_request:
  push:
  schedule:
    # Triage goes by the week, so the site is rebuilt even when nothing was pushed.
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  FINDINGS_DIR: findings

jobs:
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # The merge base needs the whole history.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - name: Check the catalogue
        run: npx --no-install findings check --dir "$FINDINGS_DIR" --format github
      - name: Report the findings that this change touches
        run: |
          npx --no-install findings affected --dir "$FINDINGS_DIR" --base "origin/$GITHUB_BASE_REF" --format github
          npx --no-install findings affected --dir "$FINDINGS_DIR" --base "origin/$GITHUB_BASE_REF" --format markdown > findings-affected.md
          cat findings-affected.md >> "$GITHUB_STEP_SUMMARY"

  pages:
    if: github.event_name == 'schedule' || github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          # Timelines and triage need the whole history.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - id: pages
        uses: actions/configure-pages@v5
      - name: Build the site
        env:
          PAGES_URL: ${{ steps.pages.outputs.base_url }}
        run: npx --no-install findings build --dir "$FINDINGS_DIR" --out findings-site --site "$PAGES_URL"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: findings-site
      - id: deploy
        uses: actions/deploy-pages@v4
