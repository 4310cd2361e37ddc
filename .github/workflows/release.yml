# Publishes what `make release` builds, for a tag such as v1.1.0.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates gh git make
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Check that the tag is the version
        run: grep -F "define MUSTER_VERSION \"${GITHUB_REF_NAME#v}\"" include/muster/runtime.h
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: tools/install-packages build test packaging
      - run: make test
      - run: make release
      - run: gh release create "$GITHUB_REF_NAME" --notes "See CHANGELOG.md." build/release/*
        env:
          GH_TOKEN: ${{ github.token }}
