// A seeded history of source files. Each line and file keeps an id, so that a test knows what truly became of it.

const IDIOMS = [
  ["  if (!job) {", "    return null;", "  }"],
  ["  await store.saveCheckpoint(session, state);"],
  ["  try {", "    await flush(buffer);", "  } catch (error) {", "    logger.warn(error);", "  }"],
  [""],
];

/** The files at each commit, as `{ id, path, lineEnd, lines: [{ id, text }] }`. An unchanged file is the same object. */
export function editHistory(roll, { files: fileCount, functions, commits }) {
  let serial = 0;
  const line = (text) => ({ id: serial++, text });
  const times = (count, make) => Array.from({ length: count }, make);
  const statement = () => [`  const ${roll.pick(["lease", "cursor", "token"])}${serial++} = load(${serial % 97});`];
  const statements = (count) => times(count, () => (roll.chance(0.25) ? roll.pick(IDIOMS) : statement())).flat();
  const routine = () => [`function step${serial++}(job) {`, ...statements(roll.between(2, 9)), "}", ""].map(line);

  const anywhere = ({ lines }) => roll.between(0, lines.length);
  const insert = (file, lines, at = anywhere(file)) => ({ ...file, lines: file.lines.toSpliced(at, 0, ...lines) });
  const cut = (file, least, most) => {
    const [at, length] = [anywhere(file), roll.between(least, most)];
    return [{ ...file, lines: file.lines.toSpliced(at, length) }, file.lines.slice(at, at + length), at];
  };
  const reword = (change) => (file) => {
    const [rest, lines, at] = cut(file, 1, 4);
    return [insert(rest, lines.map(change), at)];
  };

  const edits = {
    insert: (file) => [insert(file, statements(roll.between(1, 4)).map(line))],
    addFunction: (file) => [insert(file, routine())],
    delete: (file) => [cut(file, 1, 8)[0]],
    edit: reword(({ text }) => line(`${text} // ${serial}`)),
    indent: reword(({ id, text }) => ({ id, text: `\t${text}` })),
    repeat: (file) => [
      insert(
        file,
        cut(file, 2, 10)[1].map(({ text }) => line(text)),
      ),
    ],
    move: (file) => [insert(...cut(file, 4, 15).slice(0, 2))],
    rename: (file) => [{ ...file, path: `src/moved/file${serial++}.ts` }],
    switchLineEnds: (file) => [{ ...file, lineEnd: file.lineEnd === "\n" ? "\r\n" : "\n" }],
    moveToAnotherFile(file, others) {
      const [rest, lines] = cut(file, 4, 15);
      return [rest, insert(roll.pick(others), lines)];
    },
  };

  const first = times(fileCount, (_, id) => ({
    id,
    path: `src/file${id}.ts`,
    lineEnd: "\n",
    lines: times(functions, routine).flat(),
  }));
  const versions = [first];
  while (versions.length < commits) {
    const files = versions.at(-1);
    const file = roll.pick(files);
    const edited = roll.pick(Object.values(edits))(file, files.toSpliced(file.id, 1));
    versions.push(files.map((old) => edited.find(({ id }) => id === old.id) ?? old));
  }
  return versions;
}

/** A `git fast-import` stream with one commit on `main` for each version. `more` gives a commit's other files. */
export function fastImport(versions, more = () => ({})) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const put = (path, text) => `M 100644 inline ${path}\n${data(text)}`;
  const commits = versions.map((files, number) => {
    const code = files.flatMap((file) => {
      const old = versions[number - 1]?.[file.id];
      if (old === file) return [];
      const removal = old && old.path !== file.path ? `D ${old.path}\n` : "";
      return removal + put(file.path, file.lines.map(({ text }) => text + file.lineEnd).join(""));
    });
    const others = Object.entries(more(number)).map(([path, text]) => put(path, text));
    const committer = `committer Bench <bench@example.test> ${1_735_689_600 + number * 3600} +0000`;
    return `commit refs/heads/main\n${committer}\n${data(`Edit ${number}`)}${[...code, ...others].join("")}`;
  });
  return commits.join("");
}
