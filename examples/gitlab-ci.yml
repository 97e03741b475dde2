# The workflows of .github/workflows, for GitLab. Save this as .gitlab-ci.yml, and
# add a pipeline schedule on the default branch.
#
# Set HISTORY_REMOTE as a protected variable: the repository's URL, with a token that
# may push to it. A job exits with 3 on an inconclusive verdict, which GitLab then
# shows as a warning.

default:
  image: debian:12
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends git ca-certificates
    - git config --global --add safe.directory '*'

variables:
  SUITE: full

test:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - .ci/run

ab:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - git worktree add --force --detach base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - base/scripts/build
    - scripts/build
    - build/bin/slotbench ab fused@base/build fused --metric time memory instructions -o ab
    - |
      if grep -q '^"verdict": "inconclusive"' ab/verdict.json; then exit 3; fi
  allow_failure:
    exit_codes: 3
  artifacts:
    when: always
    paths: [ab]
    reports:
      junit: ab/verdict.xml

measure:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  parallel: 4
  script:
    - scripts/bench --suite "$SUITE" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --no-report -o "shards/$CI_NODE_INDEX"
  artifacts:
    paths: [shards]

history:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  needs: [measure]
  resource_group: history
  script:
    - git config --global user.name slotbench
    - git config --global user.email slotbench@localhost
    - git remote set-url origin "$HISTORY_REMOTE"
    - scripts/build
    - build/bin/slotbench merge shards/* -o nightly
    - scripts/history-branch open history
    - build/bin/slotbench history add nightly --store history --commit "$CI_COMMIT_SHA"
    - scripts/history-branch push history
    - build/bin/slotbench report nightly --store history
    - build/bin/slotbench history check --store history --format junit > history.xml
    - build/bin/slotbench history check --store history --fail-on inconclusive || exit 3
  allow_failure:
    exit_codes: 3
  artifacts:
    when: always
    paths: [nightly]
    reports:
      junit: history.xml
