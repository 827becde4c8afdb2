# Tests on the three systems, and builds and plays each download. A tag such as v1.2.0 then gets
# a draft release, with the downloads and the add-ons attached.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # The download runs wherever the C library is at least as new as this one's.
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: bash .ci/run
        env:
          HOME: /root # Firefox refuses a home that belongs to another user.
      - name: Write the add-ons
        run: |
          for platform in foundry roll20; do
            .venv/bin/vttbridge addon "$platform" --out "dist/vttbridge-$platform-add-on.zip"
          done
      - name: Check the tag against the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(.venv/bin/vttbridge --version)"
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: |
            dist/download/*
            dist/*.zip
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python tools/test.py -m "not browser"
      - run: python -m tools.package --out dist/download
      - run: python tools/test.py tests/download
        env:
          VTTBRIDGE_TEST_DOWNLOAD: dist/download
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/download/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, desktop]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: built
      - name: Attach everything to a draft release
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: |
          mapfile -t files < <(find built -type f)
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes "${files[@]}"
