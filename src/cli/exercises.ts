import type { Command } from 'commander';
import { makeExercises, solved } from '../app/exercises/make.js';
import { coach, scanOpenings } from '../app/reports/analysis.js';
import { atOnce } from '../base/steps.js';
import { mixFor } from '../coach/exercises/exercise.js';
import { historySteps } from '../coach/findings/history.js';
import { skillSteps } from '../coach/findings/skills.js';
import { requireGames } from '../coach/player/sample.js';
import { seededRandom } from '../stats/random.js';
import { exerciseJson, skillsJson } from '../view/json/exercises.js';
import { exercisesReply } from '../view/replies/exercises.js';
import { positiveInteger } from './options.js';
import { deliver, showScan } from './output.js';
import { addCommand } from './reports.js';

const USUAL_COUNT = 10;

export function addCommands(program: Command): void {
  addCommand(
    program,
    'exercises <name>',
    "Fresh positions from the player's own openings, each with a clear answer",
    async ([name], options, _, { sample, analysis }) => {
      const player = coach(analysis, await sample(name, options));
      requireGames(player.sample);
      if (options.analyse) await scanOpenings(analysis, player, player.sample.games, showScan);
      const skills = options.analyse ? atOnce(skillSteps(atOnce(historySteps(player)))) : undefined;
      const exercises = await makeExercises(analysis, player, {
        count: options.count ?? USUAL_COUNT,
        mix: mixFor(skills),
        rating: player.peerGroup.rating,
        random: seededRandom(options.seed ?? 1),
      });
      const solutions = exercises.map((exercise) => solved(analysis, exercise));
      const values = {
        player: player.sample.name,
        skills: skillsJson(skills),
        exercises: solutions.map(exerciseJson),
      };
      await deliver(values, () => [exercisesReply(solutions)], options);
    },
    'wanted',
  )
    .option('--count <n>', `how many to make (default: ${USUAL_COUNT})`, positiveInteger)
    .option('--seed <n>', 'another seed gives other positions (default: 1)', positiveInteger)
    .option('--analyse', 'first measure their skills, which then choose the mix');
}
