# Checks the findings catalogue, and reports the findings that a pull request touches.
name: Findings

on:
  pull_request:
  # A merge queue waits for the required checks of this event, and counts a skipped job as passed.
  merge_group:

permissions:
  contents: read

env:
  FINDINGS_DIR: findings

jobs:
  check:
    if: github.event_name == 'pull_request' || github.event_name == 'merge_group'
    runs-on: ubuntu-latest
    env:
      BASE: ${{ github.event.merge_group.base_sha || format('origin/{0}', github.base_ref) }}
      # The job checks out the merged result, but GitHub counts an annotation's lines in this commit.
      HEAD_SHA: ${{ github.event.merge_group.head_sha || github.event.pull_request.head.sha }}
    steps:
      - SETUP
      - name: Check the catalogue as it will be after the merge
        run: npx --no-install findings check --dir "$FINDINGS_DIR"
      - name: Report the findings that this change touches
        run: |
          npx --no-install findings affected --dir "$FINDINGS_DIR" --base "$BASE" --head "$HEAD_SHA" --format github
          npx --no-install findings affected --dir "$FINDINGS_DIR" --base "$BASE" --head "$HEAD_SHA" --format markdown > findings-affected.md
          cat findings-affected.md >> "$GITHUB_STEP_SUMMARY"
      - name: Mark the catalogue's problems on the pull request's own lines
        if: ${{ !cancelled() }}
        run: |
          git restore --source "$HEAD_SHA" -- "$FINDINGS_DIR"
          npx --no-install findings check --dir "$FINDINGS_DIR" --format github || true
