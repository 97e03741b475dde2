# Measures a pull request against its base, side by side on one machine.
name: Compare with the base

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: compare-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ab:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - name: Install Git
        run: |
          apt-get update && apt-get install -y --no-install-recommends git ca-certificates
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # GitHub checks out the pull request merged into its base, so the base is HEAD^1.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - name: Build both sides
        run: |
          git worktree add --detach base HEAD^1
          base/scripts/build
          scripts/build
      - name: Compare
        run: >-
          build/bin/slotbench ab fused@base/build fused
          --metric time memory instructions --format markdown -o ab
          >> "$GITHUB_STEP_SUMMARY"
      - name: Warn if the verdict is inconclusive
        run: |
          if grep -q '^"verdict": "inconclusive"' ab/verdict.json; then
            echo "::warning title=slotbench::The verdict is inconclusive; see the job summary."
          fi
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ab
          path: ab
