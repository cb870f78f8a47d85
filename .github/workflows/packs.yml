# Builds, checks and compares each language's packs. docs/reference/reviewing.md explains it.
name: Packs

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: packs-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

# In a game's own repository, set these three.
env:
  LEVELGEN: "." # what pip installs
  DEFINITIONS: levelgen/definitions
  RELEASED: released

defaults:
  run:
    shell: bash

jobs:
  languages:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      codes: ${{ steps.list.outputs.codes }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2 # a pull request is a merge, whose first parent is the base branch
          persist-credentials: false
      - name: List the languages
        id: list
        # A released language keeps its job, so that deleting its files cannot pass unnoticed.
        run: |
          codes=$(
            {
              git ls-tree --name-only HEAD "$DEFINITIONS/" "$RELEASED/"
              if [ "$GITHUB_EVENT_NAME" = pull_request ]; then
                git ls-tree --name-only HEAD^1 "$RELEASED/"
              fi
            } | sed -nE 's#.*/([a-z][a-z0-9_]{1,15})\.(toml|txt)$#"\1"#p' | sort -u | paste -sd, -
          )
          if [ -z "$codes" ]; then
            echo "::error::$DEFINITIONS holds no definitions. Correct DEFINITIONS in the workflow."
            exit 1
          fi
          echo "codes=[$codes]" >> "$GITHUB_OUTPUT"

  pack:
    needs: languages
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        code: ${{ fromJSON(needs.languages.outputs.codes) }}
    env:
      CODE: ${{ matrix.code }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install levelgen
        run: pip install "$LEVELGEN"
      - name: Name the compiled solver
        id: solver
        run: |
          # It is compiled for one levelgen, one numba and one kind of processor.
          key=$( (pip freeze; grep -m1 flags /proc/cpuinfo; python -P -c \
            'from levelgen.support.sources import package_digest; print(package_digest())') | sha256sum)
          echo "key=${key%% *}" >> "$GITHUB_OUTPUT"
          echo "NUMBA_CACHE_DIR=$RUNNER_TEMP/solver" >> "$GITHUB_ENV"
      - name: Keep the compiled solver between runs
        uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/solver
          key: solver-${{ steps.solver.outputs.key }}
      - name: Build
        id: build
        run: levelgen build --lang "$CODE" --only levels --out output
      - name: Check
        run: levelgen check output
      - name: Compare with the released levels
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: |
          shopt -s nullglob
          status=0
          for folder in "output/data/$CODE" output/packs/*; do
            name="${folder#output/}"
            file="$RELEASED/${name#data/}.txt"
            if [ -f "$file" ]; then
              levelgen diff "$file" "$folder" --strict || status=1
            else
              echo "Nothing of ${folder##*/} is released yet."
            fi
          done
          for file in "$RELEASED"/packs/*.txt; do
            if [ ! -f "packs/$(basename "$file" .txt).toml" ]; then
              echo "::error::$file has no file in packs/. To retire the pack, delete both."
              status=1
            fi
          done
          exit "$status"
      - name: Compare with the base branch's released levels
        if: ${{ !cancelled() && steps.build.outcome == 'success' && github.event_name == 'pull_request' }}
        env:
          MEANT: ${{ contains(github.event.pull_request.labels.*.name, 'changes-released') }}
        run: |
          shopt -s nullglob
          status=0
          for folder in "output/data/$CODE" output/packs/*; do
            name="${folder#output/}"
            file="$RELEASED/${name#data/}.txt"
            if [ -z "$(git ls-tree HEAD^1 "$file")" ]; then
              echo "Nothing of ${folder##*/} is released on the base branch."
              continue
            fi
            base="$RUNNER_TEMP/${file##*/}"
            git show "HEAD^1:$file" > "$base"
            if levelgen diff "$base" "$folder" --strict; then
              continue
            elif [ "$MEANT" != true ]; then
              echo "::error::If these changes are meant, label the pull request changes-released."
              status=1
            else
              # No label excuses losing saved games.
              levelgen diff "$base" "$folder" --json | jq --exit-status .saves_survive || status=1
            fi
          done
          exit "$status"
      - name: Write the report
        id: report
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: levelgen report --out output
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.report.outcome == 'success' }}
        with:
          name: report-${{ matrix.code }}
          path: output/report.html
          if-no-files-found: error
