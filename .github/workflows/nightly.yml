# Measures a suite on several machines, adds it to the history, and fails while
# a regression stands.
name: Nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly

env:
  SUITE: full

jobs:
  measure:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - name: Install Git
        run: |
          apt-get update && apt-get install -y --no-install-recommends git ca-certificates
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Measure one shard
        run: scripts/bench --suite "$SUITE" --shard "$SHARD/$SHARDS" --no-report -o shard
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard/results.json

  history:
    needs: measure
    # Runs of other branches would put false steps into the history.
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    permissions:
      contents: write # This job pushes the branch that holds the history.
    steps:
      - name: Install Git
        run: |
          apt-get update && apt-get install -y --no-install-recommends git ca-certificates
          git config --global --add safe.directory '*'
          git config --global user.name slotbench
          git config --global user.email slotbench@localhost
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: scripts/build
      - name: Merge, and add to the history
        run: |
          build/bin/slotbench merge shards/* -o nightly
          scripts/history-branch open history
          build/bin/slotbench history add nightly --store history --commit "$GITHUB_SHA"
          scripts/history-branch push history
      - name: Write the report
        run: build/bin/slotbench report nightly --store history
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: nightly
      - name: Fail while a regression stands
        run: build/bin/slotbench history check --store history --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Warn if the verdict is inconclusive
        run: |
          build/bin/slotbench history check --store history --fail-on inconclusive > /dev/null ||
            echo "::warning title=slotbench::The verdict is inconclusive; see the job summary."
