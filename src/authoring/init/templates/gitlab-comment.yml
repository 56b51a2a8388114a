# Keeps one comment on the merge request up to date. FINDINGS_TOKEN is an access token with the scope `api`.
findings-comment:
  extends: .findings
  allow_failure: true
  resource_group: findings-comment-$CI_COMMIT_REF_SLUG
  script:
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - if [ -z "$base" ]; then git fetch --quiet origin "$CI_DEFAULT_BRANCH"; base=FETCH_HEAD; fi
    - npx --no-install findings affected --dir "$FINDINGS_DIR" --base "$base" --comment
