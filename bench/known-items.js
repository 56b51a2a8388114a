// Seeded queries for a record that someone half remembers. Each is three of its words, with one kind of flaw.
import { dice } from "./generate.js";

const FILLERS = new Set(
  "about after also because been before does each every from have into only than that their them then there these they this under were what when where which while with without".split(
    " ",
  ),
);

/** What people say of a defect. Some are one typo from a word that the catalogue does have. */
const EVERYDAY =
  "forgets hangs freezes weird slow stuck flaky glitch mangles botches leaky crashy lags stalls jams garbled vanishes doubles bogus halts sinks locks dies trips eats".split(
    " ",
  );

const wordsOf = (text) =>
  [...new Set(text.toLowerCase().match(/(?<![\w/.-])[a-z]{4,}(?![\w/-]|\.\w)/g))].filter((word) => !FILLERS.has(word));

/** Three of them, in their order. */
function three(roll, words) {
  const rest = [...words];
  while (rest.length > 3) rest.splice(roll.between(0, rest.length - 1), 1);
  return rest;
}

function withTypo(roll, word) {
  const at = roll.between(0, word.length - 2);
  const [a, b, other] = [word[at], word[at + 1], roll.pick([..."aeinorst"])];
  return word.slice(0, at) + roll.pick([b + a, a, a + other, a + b + b]) + word.slice(at + 2);
}

function inOtherForm(roll, word) {
  const stem = word.replace(/ies$/, "y").replace(/(?<=...)(?:ing|ed|(?<!s)s)$/, "");
  if (stem !== word && /s$/.test(word)) return stem;
  return roll.pick([`${stem.replace(/e$/, "")}ing`, `${stem.replace(/e$/, "")}ed`].filter((form) => form !== word));
}

const changeOne = (change) => (roll, words) => {
  const at = roll.between(0, 2);
  return words.with(at, change(roll, words[at]));
};

/** Each makes a query's words from three of the title's. */
const KINDS = {
  "three words of the title": (_, words) => words,
  "a wrong word among them": (roll, words, { foreign }) => words.toSpliced(roll.between(0, 3), 0, roll.pick(foreign)),
  "a word that no record has": (roll, words, { unknown }) => words.toSpliced(roll.between(0, 3), 0, roll.pick(unknown)),
  "a typo": changeOne(withTypo),
  "another form of a word": changeOne(inOtherForm),
  "three words of the body only": (roll, _, { body }) => three(roll, body),
};

/** By kind, `{ id, query }` for each of `total` records. A wrong word is one of another title, which this record lacks. */
export function knownItemQueries(records, total, seed = 1) {
  const roll = dice(seed);
  const inTitles = records.flatMap(({ title }) => wordsOf(title));
  const all = JSON.stringify(records).toLowerCase();
  const unknown = EVERYDAY.filter((word) => !all.includes(word));
  const items = records
    .map((record) => {
      const [title, text] = [wordsOf(record.title), JSON.stringify(record).toLowerCase()];
      const body = wordsOf(record.body).filter((word) => !title.includes(word));
      return {
        id: record.id,
        title,
        body,
        unknown,
        foreign: inTitles.filter((word) => !text.includes(word)),
        order: roll.fraction(),
      };
    })
    .filter(({ title, body }) => title.length >= 3 && body.length >= 3)
    .sort((a, b) => a.order - b.order)
    .slice(0, total);
  const queriesOf = (make) =>
    items.map((item) => ({ id: item.id, query: make(roll, three(roll, item.title), item).join(" ") }));
  return Object.fromEntries(Object.entries(KINDS).map(([kind, make]) => [kind, queriesOf(make)]));
}
