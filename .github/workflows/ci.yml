name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  all:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # earlier releases' tests come from history
      - uses: mamba-org/setup-micromamba@v2
      # .ci/run installs this itself only as root.
      - run: sudo apt-get update && sudo apt-get install -y abigail-tools
      - run: .ci/run
