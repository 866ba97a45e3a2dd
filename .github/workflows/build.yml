name: Test and build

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
  checks:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  app:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An app runs on the Linux that built it and on newer ones.
          - { os: ubuntu-24.04, program: gmdesk/gmdesk }
          - { os: windows-latest, program: gmdesk/gmdesk-cli.exe }
          - { os: macos-latest, program: gmdesk.app/Contents/MacOS/gmdesk }
          - { os: macos-15-intel, program: gmdesk.app/Contents/MacOS/gmdesk }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs sudo apt-get install -y <packaging/debian-libraries.txt
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python -m pip install ".[test]"
      - run: python -m pytest -n auto
      - run: python packaging/build.py
      - run: bash .ci/use-commands "$PWD/dist/${{ matrix.program }}"
      - run: python packaging/installer.py
      - uses: actions/upload-artifact@v5
        with:
          name: app-${{ matrix.os }}
          path: dist/release/*
          if-no-files-found: error

  wheels:
    if: github.ref_type == 'tag'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: python -m pip install "cibuildwheel>=3.2,<4"
      - run: python -m cibuildwheel --config-file packaging/cibuildwheel.toml
      - uses: actions/upload-artifact@v5
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [checks, app, wheels]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: release
          merge-multiple: true
      - name: Check that the tag is the version that was built
        run: ls release/gmdesk-"${GITHUB_REF_NAME#v}"-windows-setup.exe
      - name: Attach everything to the release
        run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md."
          gh release upload "$GITHUB_REF_NAME" release/* --clobber
