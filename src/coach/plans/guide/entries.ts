import { readFileSync } from 'node:fs';
import { packagePath } from '../../../base/package.js';
import { Failure } from '../../../base/problem.js';

/** What a guide file has under one `== Name` heading. */
export interface GuideEntry {
  readonly name: string;
  /** The values of its `Label: value` rows with this label. */
  readonly values: (label: string) => string[];
  /** Its other rows, as one paragraph. */
  readonly text: string;
  readonly refuse: (detail: string) => never;
}

export interface GuideFile {
  readonly path: string;
  readonly text: string;
}

export function guideFile(name: string): GuideFile {
  const path = packagePath('models', 'guide', name);
  try {
    return { path, text: readFileSync(path, 'utf8') };
  } catch (cause) {
    throw new Failure({ kind: 'unreadableFile', path, cause: 'missing' }, { cause });
  }
}

function entryOf(path: string, [name, ...rows]: readonly string[], labels: readonly string[]): GuideEntry {
  const refuse = (detail: string): never => {
    throw new Failure({ kind: 'badGuide', path, entry: name, detail });
  };
  const hasLabel = (row: string, label: string): boolean =>
    row.toLowerCase().startsWith(`${label.toLowerCase()}:`);
  const words = rows.filter((row) => !labels.some((label) => hasLabel(row, label)));
  const text = words.join(' ');
  // A mistyped label would otherwise be shown as the start of the note.
  const stray = /^\w+(?: \w+)?:/.exec(text)?.[0];
  if (stray) refuse(`"${stray}" is not a label here`);
  if (!name) refuse('a heading has no name');
  if (!text) refuse('it has no note');
  const values = (label: string): string[] =>
    rows.filter((row) => hasLabel(row, label)).map((row) => row.slice(label.length + 1).trim());
  return { name, values, text, refuse };
}

export function entriesIn({ path, text }: GuideFile, labels: readonly string[]): GuideEntry[] {
  const blocks: string[][] = [];
  for (const row of text.split('\n').map((each) => each.trim())) {
    if (row.startsWith('==')) blocks.push([row.replace(/^=+\s*/, '')]);
    else if (row && !row.startsWith('#')) {
      if (blocks.length === 0)
        throw new Failure({ kind: 'badGuide', path, entry: row, detail: 'it is under no "== Name" heading' });
      blocks.at(-1)?.push(row);
    }
  }
  const entries = blocks.map((rows) => entryOf(path, rows, labels));
  entries
    .find((entry, i) => entries.findIndex(({ name }) => name === entry.name) < i)
    ?.refuse('an earlier entry has the same name');
  return entries;
}
