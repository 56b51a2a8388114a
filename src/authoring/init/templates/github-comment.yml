  # Keeps one comment on the pull request up to date. A fork's token can't write, so there it only warns.
  comment:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    concurrency: findings-comment-${{ github.ref }}
    permissions:
      contents: read
      pull-requests: write
    steps:
      - SETUP
      - name: Comment on the pull request
        env:
          FINDINGS_TOKEN: ${{ github.token }}
          HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        run: npx --no-install findings affected --dir "$FINDINGS_DIR" --base "origin/$GITHUB_BASE_REF" --head "$HEAD_SHA" --comment
