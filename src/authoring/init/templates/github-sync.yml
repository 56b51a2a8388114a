  # After each merge, keeps one pull request open with what `findings sync` changes. It never pushes to the default branch.
  sync:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: findings-sync
    permissions:
      contents: write
      pull-requests: write
    env:
      # A command that runs your tests, and the JUnit reports that it writes. Without them, nothing is closed or reopened.
      FINDINGS_TEST: ""
      FINDINGS_JUNIT: ""
    steps:
      - SETUP
      - name: Run the tests
        run: sh -c "$FINDINGS_TEST" || true
      - name: Keep the pull request up to date
        env:
          # A pull request that the job's own token opens starts no workflow, so required checks need a token of yours.
          FINDINGS_TOKEN: ${{ secrets.FINDINGS_TOKEN || github.token }}
        run: npx --no-install findings sync --dir "$FINDINGS_DIR" --merge-request ${FINDINGS_JUNIT:+--junit "$FINDINGS_JUNIT"}
