// Seeded random edits through the two pieces of the editor that could lose or alter text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runnerImport } from "vite";

const load = async (path) => (await runnerImport(`./src/apps/notes/${path}.ts`)).module;
const { changesOf, rebase, textOf } = await load("saving/rebase");
const { shownOf, toShown, toStored } = await load("editor/mirror");
const { lineOf } = await load("preview/portions");

const ROUNDS = 3000;
let seed = 1;
function below(limit) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}
const some = (pieces, most) =>
  Array.from({ length: below(most) }, () => pieces[below(pieces.length)]).join("");

function edits({ length }, pieces) {
  const places = Array.from({ length: 2 * below(4) }, () => below(length + 1));
  places.sort((a, b) => a - b);
  const spans = places.flatMap((start, index) =>
    index % 2 ? [] : { start, end: places[index + 1], text: some(pieces, 4) },
  );
  return { changes: changesOf(spans, length), added: spans.map(({ text }) => text).join("") };
}
const count = (text, letter) => text.toString().split(letter).length - 1;

test("two sides end with one text, which has all that either wrote", () => {
  for (let round = 0; round < ROUNDS; round++) {
    const text = textOf(some(["a", "b", " ", "\n", "\r\n"], 30));
    const [mine, theirs] = [edits(text, ["M", "\n"]), edits(text, ["T", "\r\n"])];
    const { incoming, outgoing } = rebase(text, mine.changes, theirs.changes);
    const here = incoming.apply(mine.changes.apply(text));
    assert.equal(outgoing.apply(theirs.changes.apply(text)).toString(), here.toString());
    assert.equal(count(here, "M"), count(mine.added, "M"));
    assert.equal(count(here, "T"), count(theirs.added, "T"));
  }
});

test("the editor and the stored text stay in step, whatever its line ends", () => {
  for (let round = 0; round < ROUNDS; round++) {
    const mark = some(["\ufeff"], 2);
    const stored = textOf(mark + some(["a", "字", "\n", "\r\n"], 20));
    const shown = shownOf(stored);
    const typing = edits(shown, ["x", "\n"]).changes;
    const saved = toStored(typing, shown, stored).apply(stored);
    assert.equal(shownOf(saved).toString(), typing.apply(shown).toString());
    assert.ok(saved.toString().startsWith(mark));

    const remote = edits(stored, ["y", "\r", "\n", "\r\n", "\ufeff"]).changes;
    const after = remote.apply(stored);
    assert.ok(toShown(remote, stored, after, shown).apply(shown).eq(shownOf(after)));
  }
});

test("a link finds its very heading, and none in code or front matter", () => {
  const doc = textOf("---\n# C\n---\n```\n# C\n```\n# C++\n# C\n# 🍵\n# 🐈\n# To do!\nword ^id ");
  const lines = ["C", "🐈", "to-do", "^id", "none"].map((heading) => lineOf(doc, heading));
  assert.deepEqual(lines, [8, 10, 11, 12, undefined]);
});
