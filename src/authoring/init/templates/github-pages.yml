  # Publishes every record. Under Settings > Pages, choose GitHub Actions as the source, and check who can read it.
  pages:
    if: github.event_name == 'schedule' || github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - SETUP
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        env:
          PAGES_URL: ${{ steps.pages.outputs.base_url }}
        run: npx --no-install findings build --dir "$FINDINGS_DIR" --out findings-site --site "$PAGES_URL"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: findings-site
      - id: deploy
        uses: actions/deploy-pages@v5
