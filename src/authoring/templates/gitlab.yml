# Checks the findings catalogue, reports on merge requests, and publishes the site. No job needs a token.
# For a weekly rebuild, add a schedule on the default branch under Build > Pipeline schedules, such as `0 5 * * 1`.

.findings:
  image: node:24
  variables:
    FINDINGS_DIR: findings
    # Timelines, triage and the merge base need the whole history.
    GIT_DEPTH: "0"
  before_script:
    - npm ci

findings-check:
  extends: .findings
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # A merge request shows only the problems that the default branch's report lacks.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    # The first run writes the report. The second is for the log, and decides the job.
    - npx --no-install findings check --dir "$FINDINGS_DIR" --format gitlab > findings-check.json || true
    - npx --no-install findings check --dir "$FINDINGS_DIR"
  artifacts:
    when: always
    reports:
      codequality: findings-check.json

findings-affected:
  extends: .findings
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    # The first is set only when the pipeline runs on the merged result.
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - npx --no-install findings affected --dir "$FINDINGS_DIR" --base "$base" --format gitlab > findings-affected.json
    - npx --no-install findings affected --dir "$FINDINGS_DIR" --base "$base" --format markdown > findings-affected.md
    - cat findings-affected.md
  artifacts:
    expose_as: Affected findings
    paths: [findings-affected.md]
    reports:
      codequality: findings-affected.json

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
