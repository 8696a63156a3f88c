/** Keys that are printed only if the advice or the model's data call for them, so a correction may drop them. */
const OPTIONAL = [
  /^(leaks|watch)\[\]\.departure$/,
  /^(suggestions|starter)\[\]\.(peers|replies)\.peers\.\w+$/,
  /^findings\[slowOpening\]\.stall$/,
  /^sources\[\]\.skipped\./,
  /^gaps\[\]\.advice$/,
  /\.meetings\[\]\.opponent$/,
  /\.targets\[\]\.newPly$/,
  /^(suggestions|starter)\[\]\.(present|present\.loss|peers|replies)$/,
  /^broken$/,
  /^(leaks|watch)\[\]\.goal$/,
  /^findings\[slowOpening\]\.stall\.answer$/,
  /\.openings\[\]\.(suggested|chanceAfterMove10)$/,
  /\.reason\.tactic$/,
  /^gambits\[\]\.(loss|better|why|playedLine|betterLine)$/,
  /^plan\[\]\.(weakLine|change|clock|lines\[\]\.warning)$/,
];

const typeOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

function* pathsIn(value, path) {
  if (path) yield [path, typeOf(value)];
  if (typeOf(value) === 'object')
    for (const [key, inner] of Object.entries(value)) yield* pathsIn(inner, path ? `${path}.${key}` : key);
  if (typeOf(value) !== 'array') return;
  for (const item of value) {
    // Each kind of finding has figures of its own.
    if (path === 'findings') yield* pathsIn({ kind: item.kind }, 'findings[]');
    yield* pathsIn(item, `${path}[${path === 'findings' ? item.kind : ''}]`);
  }
}

/** Each key path in the values, with its types: `{ 'moveSeconds[]': 'null|number' }`. */
export function shapeOf(values) {
  const types = new Map();
  for (const [path, type] of values.flatMap((value) => [...pathsIn(value, '')]))
    types.set(path, new Set(types.get(path)).add(type));
  return Object.fromEntries([...types].map(([path, seen]) => [path, [...seen].sort().join('|')]));
}

/** What a reader of the released shape would miss in the present one. A list may be empty. */
export function shapeBreaks(released, present) {
  const mayBeAbsent = (path) => path.endsWith(']') || OPTIONAL.some((pattern) => pattern.test(path));
  return Object.entries(released).flatMap(([path, types]) => {
    const parent = path.replace(/(^|\.)[^.[\]]+$|\[\w*\]$/, '');
    if (!(path in present)) {
      const hasParent = parent === '' || /object|array/.test(present[parent] ?? '');
      return hasParent && !mayBeAbsent(path) ? [`${path} is missing`] : [];
    }
    // A key that was only ever null has not shown its type.
    const isKept = types === 'null' || present[path].split('|').every((type) => types.includes(type));
    return isKept ? [] : [`${path} was ${types}, and is ${present[path]}`];
  });
}

export const jsonLines = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
