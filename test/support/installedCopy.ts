import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { tempDir } from './games.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/**
 * The tarball, unpacked beside links to its declared dependencies, so that nothing is fetched or compiled.
 * Those in `unbuilt` are as npm leaves them when it skips their scripts. Returns the program's path.
 */
export function installedCopy({ unbuilt = [] } = {}) {
  const home = tempDir();
  execFileSync('npm', ['pack', '--ignore-scripts', '--pack-destination', home], { stdio: 'ignore' });
  execFileSync('tar', ['-xzf', readdirSync(home)[0]], { cwd: home });
  for (const name of Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })) {
    const [source, target] = [resolve('node_modules', name), join(home, 'node_modules', name)];
    mkdirSync(dirname(target), { recursive: true });
    if (!unbuilt.includes(name)) symlinkSync(source, target);
    else {
      cpSync(source, target, { recursive: true, filter: (path) => !/\/(build|deps)$/.test(path) });
      symlinkSync(resolve('node_modules'), join(target, 'node_modules'));
    }
  }
  return join(home, 'package', manifest.bin.tabiya);
}
