/** The entries under a heading of `--help`, each on one line. */
function entriesUnder(heading, help) {
  const [, section = ''] = new RegExp(`^${heading}:\\n((?: .*\\n)+)`, 'm').exec(help) ?? [];
  return section.split(/^ {2}(?=\S)/m).flatMap((entry) => entry.replace(/\n +/g, ' ').trim() || []);
}

export function subcommandsIn(help) {
  return entriesUnder('Commands', help)
    .map((entry) => entry.split(' ')[0])
    .filter((name) => name !== 'help');
}

/** Each way to use a flag: `--json`, `--out VALUE`, `--file VALUES`, and `--colour white` for a choice. */
export function flagsIn(help) {
  return ['Options', 'Global Options']
    .flatMap((heading) => entriesUnder(heading, help))
    .flatMap((entry) => {
      const [term] = entry.split('  ');
      const choices = /\(choices: ((?:"[^"]+"(?:, )?)+)/.exec(entry)?.[1].match(/[^", ]+/g);
      const value = term.includes('...') ? ' VALUES' : /[<[]/.test(term) ? ' VALUE' : '';
      const endings = [value, ...(choices ?? []).map((choice) => ` ${choice}`)];
      return term.match(/(?<=^| )--?[\w-]+/g).flatMap((flag) => endings.map((ending) => flag + ending));
    });
}
