# Does nothing until the repository variable PAGES is true. See docs/shipping.md.
name: Pages
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency: pages
jobs:
  build:
    if: vars.PAGES == 'true'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - run: npm run build
      - if: vars.PAGES_EXAMPLES == 'true'
        run: npx vite build --config examples/gallery/vite.config.ts --outDir ../dist/examples
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
          # Such as .well-known.
          include-hidden-files: true
  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
