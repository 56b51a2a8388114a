export function journalQueue() {
  const lines = [];
  const write = (job) => lines.push(JSON.stringify(job));
  return {
    add: (job) => write({ ...job, attempt: 1 }),
    take: () => JSON.parse(lines.shift()),
    retry(job) {
      const next = { name: job.name, attempt: job.attempt + 1 };
      write(next);
    },
  };
}
