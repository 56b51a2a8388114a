# Publishes every record. Who can read it is set under Settings > General > Visibility > Pages.
# For a weekly rebuild, add a schedule on the default branch under Build > Pipeline schedules, such as `0 5 * * 1`.
findings-pages:
  extends: .findings
  stage: deploy
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - npx --no-install findings build --dir "$FINDINGS_DIR" --out findings-site --site "$CI_PAGES_URL"
  pages:
    publish: findings-site
  artifacts:
    paths: [findings-site]
