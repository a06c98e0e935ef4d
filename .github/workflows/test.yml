name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.command }}
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, make test-install, make cross]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      # Debian 12, because Ubuntu's Chromium is a snap. Chromium's sandbox needs the capability, tests keep
      # Private Spaces in /dev/shm, and they count on an init that reaps orphans.
      image: node:20-bookworm
      options: --init --shm-size=4g --cap-add=SYS_ADMIN
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: git config --global --add safe.directory "$PWD"
      - run: ${{ matrix.command }}
