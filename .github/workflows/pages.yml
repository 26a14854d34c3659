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
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - if: vars.PAGES_SITE != 'true'
        run: npm run build
      # Only Pixelfit's own repository has the site.
      - if: vars.PAGES_SITE == 'true'
        id: pages
        uses: actions/configure-pages@v5
      - if: vars.PAGES_SITE == 'true'
        run: npm run site:build && mv site/dist dist
        env:
          SITE_BASE: ${{ steps.pages.outputs.base_path }}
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
