version: 1
title: Queue findings

areas:
  QU: Queues

runtimes:
  memory:
    paths: [src/memory]
  journal:
    paths: [src/journal]

repositories:
  code:
    publishSource: true
