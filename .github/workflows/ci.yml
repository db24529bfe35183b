name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
          cache: maven
      # Conda fetches QuTiP for the cross-check.
      - run: echo "CONDA_EXE=$CONDA/bin/conda" >> "$GITHUB_ENV"
      - run: .ci/run
