import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { REPORTS } from '../app/reports.js';
import { type Persona, simulateGames } from '../app/simulate.js';
import { leaderboardOf } from '../coach/leaderboard.js';
import { DEFAULT_WINDOW, sampleOf } from '../coach/sample.js';
import { leaderboardReply } from '../view/replies/leaderboard.js';
import type { Reply } from '../view/reply.js';
import { chosenModel } from './options.js';
import { print, printReply, savePictures } from './output.js';

const CLUB: readonly Persona[] = [
  { name: 'Simulated_1500', rating: 1500, openingPace: 2 },
  { name: 'Simulated_1100', rating: 1100 },
  { name: 'Simulated_1800', rating: 1800 },
  { name: 'Simulated_2200', rating: 2200 },
];

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('Every report for a simulated player, with no network or set-up')
    .option('--out <dir>', 'save the pictures there instead of in a temporary folder')
    .action(async ({ out }: { out?: string }, command: Command) => {
      const model = chosenModel(command);
      const folder = out ?? mkdtempSync(join(tmpdir(), 'tabiya-demo-'));
      const samples = CLUB.map((persona) =>
        sampleOf(persona.name, simulateGames(model, persona, DEFAULT_WINDOW), { maxGames: DEFAULT_WINDOW }),
      );
      const show = async (name: string, reply: Reply): Promise<void> => {
        await print(['', `═══ /${name} ═══`, '']);
        await printReply(reply);
        await savePictures(reply, folder);
      };
      await print([
        'These players and their games are simulated. The peers that they are compared with are real.',
      ]);
      for (const report of REPORTS) await show(report.name, report.run(model, samples[0]).reply());
      await show(
        'leaderboard',
        leaderboardReply(leaderboardOf(model, samples), 'Opening fitness in a simulated club'),
      );
    });
}
