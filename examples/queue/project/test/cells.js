import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { journalQueue } from "../src/journal.js";
import { memoryQueue } from "../src/memory.js";

const BACKENDS = { memory: memoryQueue, journal: journalQueue };

function scenario(name, check) {
  describe(name, () => {
    for (const [backend, createQueue] of Object.entries(BACKENDS)) it(backend, () => check(createQueue()));
  });
}

function retried(queue) {
  queue.add({ name: "invoice", deadline: 30 });
  queue.retry(queue.take());
  return queue.take();
}

scenario("retry.attempt", (queue) => assert.ok(retried(queue).attempt === 2, "the attempt was not counted"));
scenario("retry.deadline", (queue) => assert.ok(retried(queue).deadline === 30, "the deadline is gone"));
