import type { Command } from 'commander';
import type { ScoreRequest } from '../app/score/score.js';
import { publicScoreRows, publicScoresJson } from '../view/scoreText.js';
import { counted, numberText } from '../view/words.js';
import { chosenModel, positiveInteger } from './options.js';
import { print, showProgress } from './output.js';

type Options = Omit<ScoreRequest, 'dump' | 'onProgress'> & { readonly json?: boolean };

async function score(dump: string, options: Options, command: Command): Promise<void> {
  const { scoreOnDump } = await import('../app/score/score.js');
  const { withSources } = await import('./sources.js');
  await withSources({ file: [] }, chosenModel(command), async ({ analysis }) => {
    const scores = await scoreOnDump(
      { ...analysis, onEngineWait: undefined },
      {
        ...options,
        dump,
        onProgress: (what, done, all) => showProgress(`${numberText(done)} of ${counted(all, what)}`),
      },
    );
    await print(options.json ? [JSON.stringify(publicScoresJson(scores))] : publicScoreRows(scores));
  });
}

export function addScoreCommand(model: Command): void {
  model
    .command('score')
    .description('Score the move model, the plans and the reasons on public files, each beside a baseline')
    .argument('<dump>', "a month of Lichess's rated games (.pgn.zst), or the start of one")
    .option('--puzzles <file>', "Lichess's puzzles (.csv.zst)")
    .option('--max-games <n>', 'how many of the first games to read', positiveInteger, 20_000)
    .option('--max-puzzles <n>', 'how many opening puzzles to explain', positiveInteger, 200)
    .option('--max-mistakes <n>', "how many of the dump's mistakes to explain", positiveInteger, 200)
    .option('--json', 'print JSON')
    .action(score);
}
