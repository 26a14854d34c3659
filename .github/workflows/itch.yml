# Does nothing until the repository variable ITCH_GAME is set. See docs/shipping.md.
name: itch.io
on:
  push:
    tags: ['v*']
  workflow_dispatch:
permissions:
  contents: read
concurrency: itch
jobs:
  push:
    if: vars.ITCH_GAME != ''
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - run: npm run itch
      - name: Get butler
        working-directory: ${{ runner.temp }}
        run: |
          curl -fsSL -o butler.zip https://broth.itch.zone/butler/linux-amd64/LATEST/archive/default
          unzip butler.zip -d butler
          chmod +x butler/butler
      - name: Push the zip
        env:
          BUTLER_API_KEY: ${{ secrets.BUTLER_API_KEY }}
          ITCH_GAME: ${{ vars.ITCH_GAME }}
        # butler wants the name in lower case.
        run: |
          "$RUNNER_TEMP/butler/butler" push release/*.zip "${ITCH_GAME,,}:html5" --userversion "$GITHUB_REF_NAME"
