# yaml-language-server: $schema=.schema/catalogue.json
# Every key is optional. After changing a vocabulary, run `findings init` to refresh the schemas for editors.
version: 1
title: Findings

# Id prefixes and their names. A prefix works without being listed.
# areas:
#   QU: Queues

# Most severe first. `unrated` is always allowed.
severities:
  S1: Serious harm, with no way around it.
  S2: Harm that is bounded, or has a workaround.
  S3: Latent or cosmetic.

# A finding's runtimes are derived from the paths that it cites and the backends of its tests.
# runtimes:
#   node:
#     label: Node.js
#     paths: [runtime-node/]
#     backends: [node-*]

# With a repository's address, citations and merge requests become links.
