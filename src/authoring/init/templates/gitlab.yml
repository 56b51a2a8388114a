# Checks the findings catalogue, and reports the findings that a change touches.

.findings:
  image: node:24
  # Included in another pipeline, these use `.post`: GitLab starts no pipeline for that stage alone, so they can't
  # decide a merge without the project's own tests.
  stage: .post
  needs: []
  inherit:
    default: [tags, retry, interruptible]
  variables:
    FINDINGS_DIR: findings
    # Timelines, triage and the merge base need the whole history.
    GIT_DEPTH: "0"
    FINDINGS_CACHE: .findings-cache
  cache:
    key: $CI_JOB_NAME_SLUG-$CI_COMMIT_REF_SLUG
    paths: [.findings-cache]
    when: always
  before_script:
    # A file that was committed there must not be saved as part of the cache.
    - if [ -n "$(git ls-files .findings-cache)" ]; then rm -rf .findings-cache; fi
    - npm ci

findings-check:
  extends: .findings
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
  script:
    # The first is set when the pipeline runs on the merged result. A branch pipeline has neither.
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - if [ -z "$base" ]; then git fetch --quiet origin "$CI_DEFAULT_BRANCH"; base=FETCH_HEAD; fi
    - npx --no-install findings affected --dir "$FINDINGS_DIR" --base "$base" --format gitlab > findings-affected.json
    - npx --no-install findings affected --dir "$FINDINGS_DIR" --base "$base" --format markdown > findings-affected.md
    - cat findings-affected.md
  artifacts:
    expose_as: Affected findings
    paths: [findings-affected.md]
    reports:
      codequality: findings-affected.json
