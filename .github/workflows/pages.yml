name: Publish and test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions: {}

# A newer push stops the run of an older one, which may hold answers that have been withdrawn.
concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: true

env:
  GRU_LECTURE_BROWSER: google-chrome

jobs:
  # It needs no corpus, and only a broken page stops it.
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: make site
      - name: Stop if the browser failed, since the site would lose its PDFs
        run: test -s _site/diapositivas.pdf
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  deploy:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      # GitHub does not promise to start runs in order, and an old one can be run again by hand.
      - name: Stop if a newer commit has been pushed
        run: test "$(gh api "repos/$GITHUB_REPOSITORY/git/ref/heads/main" --jq .object.sha)" = "$GITHUB_SHA"
        env:
          GH_TOKEN: ${{ github.token }}
      - id: deployment
        uses: actions/deploy-pages@v5

  # Nothing waits for this job. It also guards the built-in wording, so a fork may delete it.
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: make test
        env:
          # These read files that are neither committed nor downloaded, or git's whole history.
          PYTEST_ADDOPTS: -k "not published_vector and not released_folder"
