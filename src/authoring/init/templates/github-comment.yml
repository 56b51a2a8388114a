  # Keeps one comment on the pull request up to date. A fork's token can't write, so there it only warns.
  comment:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    concurrency: findings-comment-${{ github.ref }}
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - uses: actions/cache@v5
        with:
          path: ~/.cache/findings
          key: findings-${{ github.job }}-${{ github.run_id }}
          restore-keys: findings-${{ github.job }}-
      - name: Comment on the pull request
        env:
          FINDINGS_TOKEN: ${{ github.token }}
          HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        run: npx --no-install findings affected --dir "$FINDINGS_DIR" --base "origin/$GITHUB_BASE_REF" --head "$HEAD_SHA" --comment
