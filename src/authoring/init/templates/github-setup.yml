      - uses: actions/checkout@v6
        with:
          # The merge base, timelines and triage need the whole history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - uses: actions/cache@v5
        with:
          path: ~/.cache/findings
          key: findings-${{ github.job }}-${{ github.run_id }}
          restore-keys: findings-${{ github.job }}-
