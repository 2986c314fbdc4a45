name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git make
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run

  other:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Test the library
        run: |
          cmake -S . -B build/release -DCMAKE_BUILD_TYPE=Release
          cmake --build build/release --config Release --parallel 3
          ctest --test-dir build/release --build-config Release --output-on-failure --parallel 3
      - name: Test the package and the command
        run: |
          pip install . -r scripts/requirements-wheel-tests.txt
          GRIDWALK=$(python -c 'import shutil; print(shutil.which("gridwalk"))')
          export GRIDWALK
          pytest tests/python --ignore=tests/python/test_{peers,examples,estimators,raster,dask,soft,subtitles}.py \
            tests/cli/test_{dtw,generate,protocols,solve,systems,totals,usage,verify}.py
