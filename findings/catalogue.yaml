# yaml-language-server: $schema=../schema/catalogue.schema.json
version: 1
title: Conformance findings

areas:
  RM: Read model & durable state
  MA: Agent materialization & session context
  CP: Session control plane
  DI: Failure-surfacing discipline

severities:
  S1: The model misbehaves, data or a user's action is lost, or spending has no bound.
  S2: It fails silently, but the harm is bounded or can be worked around.
  S3: Nothing shows yet, or only observability suffers.

provenances:
  source: Read in the code.
  probe: Shown by a test or script written for the purpose.
  live-repro: Reproduced on a running system.
  peer-reported: First reported by a peer.
  consumer-documented: Described in the consumer's own repository.

runtimes:
  js:
    label: JS
    paths: [runtime-js/]
    backends: [js-*]
  cf-do:
    label: Durable Object
    paths: [runtime-cloudflare/src/do/]
    backends: [cf-do, cf-do-*]
    embeds: [js]
  cf-workflows:
    label: CF Workflows
    paths: [runtime-cloudflare/src/workflow, runtime-cloudflare/src/executor.ts, runtime-cloudflare/src/steps.ts]
    backends: [cfw, cfw-*]
  temporal:
    label: Temporal
    paths: [runtime-temporal/]
    backends: [temporal-*]
  dbos:
    label: DBOS
    paths: [runtime-dbos/]
    backends: [dbos-*]

repositories:
  sdk:
    # Add `url` to turn citations and merge requests into links.
    root: packages
    topLevel: [docs/, examples/, .changeset/]

views:
  Open S1: severity=S1&state=open
  Not fully verified: state=open&not-verification=verified&sort=severity
  On Temporal, not DBOS: runtime=temporal&not-runtime=dbos&state=open

glossary:
  CAS: Compare-and-set, a status change that succeeds only at the expected version.
  CF: Cloudflare.
  CFW: The Cloudflare Workflows runtime.
  D1: Cloudflare's SQL database, behind store-cloudflare.
  DO: The Cloudflare Durable Object runtime, which embeds the JS executor.
  DOAB: The Durable Object agent base, runtime-cloudflare/src/do/durable-object-agent-base.ts.
  EOF: The end of a stream.
  HITL: Human in the loop, meaning client tools and approvals.
  HWM: High-water mark, the point at which a stream pushes back.
  SSE: Server-sent events.
  TOCTOU: A race between checking something and using it.
