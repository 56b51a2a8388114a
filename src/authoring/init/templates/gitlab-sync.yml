# After each merge, keeps one merge request open with what `findings sync` changes. It never pushes to the default branch.
# FINDINGS_TOKEN is an access token with the role Developer and the scopes `api` and `write_repository`.
findings-sync:
  extends: .findings
  stage: .post
  # It waits for your jobs, and gets their artifacts even when a test has failed.
  needs: null
  resource_group: findings-sync
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: always
  variables:
    # The JUnit reports among those artifacts: a file, a folder or a glob. Without them, nothing is closed or reopened.
    FINDINGS_JUNIT: ""
  script:
    - npx --no-install findings sync --dir "$FINDINGS_DIR" --merge-request ${FINDINGS_JUNIT:+--junit "$FINDINGS_JUNIT"}
