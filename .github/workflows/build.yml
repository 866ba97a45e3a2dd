name: Test and build

on:
  push:
    branches: [main]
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
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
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
          - { os: ubuntu-22.04, app: gmdesk, program: gmdesk/gmdesk }
          - { os: windows-latest, app: gmdesk, program: gmdesk/gmdesk-cli.exe }
          - { os: macos-latest, app: gmdesk.app, program: gmdesk.app/Contents/MacOS/gmdesk }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo xargs apt-get install -y <packaging/debian-libraries.txt
      - run: python -m pip install ".[test]"
      - run: python -m pytest
      - run: python packaging/build.py
      - run: bash .ci/use-commands "$PWD/dist/${{ matrix.program }}"
      # An archive keeps the links and permissions that an artifact would drop.
      - run: tar -czf "gmdesk-$RUNNER_OS.tar.gz" -C dist ${{ matrix.app }}
      - uses: actions/upload-artifact@v4
        with:
          name: gmdesk-${{ runner.os }}
          path: gmdesk-*.tar.gz
