export function memoryQueue() {
  const jobs = [];
  return {
    add: (job) => jobs.push({ ...job, attempt: 1 }),
    take: () => jobs.shift(),
    retry: (job) => jobs.push({ ...job, attempt: job.attempt + 1 }),
  };
}
