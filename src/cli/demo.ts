import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { REPORTS } from '../app/reports.js';
import { type Persona, simulateGames, withSimulatedEvals } from '../app/simulate.js';
import { compare } from '../coach/compare.js';
import { formOf } from '../coach/leaderboard/form.js';
import { leaderboardOf } from '../coach/leaderboard/ranking.js';
import { resolveOpening } from '../coach/lookup.js';
import { openingReport } from '../coach/opening.js';
import { reviewOf } from '../coach/review.js';
import { sampleOf } from '../coach/sample.js';
import { DEFAULT_WINDOW } from '../coach/window.js';
import { compareReply } from '../view/replies/compare.js';
import { leaderboardReply } from '../view/replies/leaderboard.js';
import { openingReply } from '../view/replies/opening.js';
import { reviewReply } from '../view/replies/review.js';
import type { Reply } from '../view/reply.js';
import { chosenModel } from './options.js';
import { deliver, print } from './output.js';

const WINDOW = { maxGames: DEFAULT_WINDOW };

const CLUB: readonly Persona[] = [
  { name: 'Simulated_1500', rating: 1500, openingPace: 2 },
  { name: 'Simulated_1100', rating: 1100 },
  { name: 'Simulated_1800', rating: 1800 },
  { name: 'Simulated_2200', rating: 2200 },
];

export function addCommands(program: Command): void {
  program
    .command('demo')
    .description('Every report for a simulated player, with no network or set-up')
    .option('--out <dir>', 'save the pictures there instead of in a temporary folder')
    .action(async ({ out }: { out?: string }, command: Command) => {
      const model = chosenModel(command);
      const folder = out ?? mkdtempSync(join(tmpdir(), 'tabiya-demo-'));
      const samples = CLUB.map((persona) =>
        sampleOf(persona.name, simulateGames(model, persona, DEFAULT_WINDOW), WINDOW),
      );
      const [player, opponent] = samples;
      const show = async (name: string, ...replies: Reply[]): Promise<void> => {
        await print(['', `═══ /${name} ═══`, '']);
        await deliver({}, () => replies, { out: folder });
      };
      await print([
        'These players and their games are simulated. The peers that they are compared with are real.',
      ]);
      for (const { name, run } of REPORTS)
        await show(name, ...run(model, player, WINDOW).pages.map((page) => page.reply()));
      await show(
        'review',
        reviewReply(
          reviewOf(model, withSimulatedEvals(player.played[0].game), player.played[0].colour, undefined),
        ),
      );
      await show('opening', openingReply(openingReport(model, resolveOpening(model, '1. e4 c6'), player)));
      await show('compare', compareReply(compare(model, player, opponent), model));
      const nowMs = player.played[0].game.playedAtMs ?? 0;
      const board = leaderboardOf(
        samples.map(({ name, played }) => ({ id: name, name, ...formOf(model, played, nowMs) })),
      );
      await show(
        'leaderboard',
        leaderboardReply(board, { title: 'Opening fitness in a simulated club', page: 0 }),
      );
    });
}
