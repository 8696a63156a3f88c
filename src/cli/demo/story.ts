import { planCardFor } from '../../app/explorer/plans.js';
import { type SimulatedPlayer, simulateGames } from '../../app/model/simulate.js';
import {
  type Analysis,
  CONFIRMING_MS,
  coach,
  engineState,
  judged,
  scanOpenings,
} from '../../app/reports/analysis.js';
import { atOnce } from '../../base/steps.js';
import { moverAt } from '../../chess/colour.js';
import { pathOf } from '../../chess/path.js';
import { isCapture } from '../../chess/ply.js';
import { timeProfile } from '../../coach/clock/timeProfile.js';
import { formOf } from '../../coach/club/leaderboard/form.js';
import { leaderboardOf } from '../../coach/club/leaderboard/ranking.js';
import type { Advice } from '../../coach/findings/advice.js';
import {
  type FindingList,
  findingSteps,
  mistakesReport,
  type Wanted,
} from '../../coach/findings/findings.js';
import { repertoireReport } from '../../coach/openings/repertoireReport.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { type Sample, sampleOf } from '../../coach/player/sample.js';
import { DEFAULT_WINDOW, USUAL_WINDOW } from '../../coach/player/window.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import { firstPage } from '../../discord/pages.js';
import type { Model } from '../../model/model.js';
import { movesSpan } from '../../view/lineWords.js';
import { leaderboardReply } from '../../view/replies/leaderboard.js';
import { mistakesPages } from '../../view/replies/mistakes.js';
import { planReply } from '../../view/replies/planCard.js';
import { repertoirePages } from '../../view/replies/repertoire.js';
import { timeProfilePages } from '../../view/replies/timeProfile.js';
import { type Page, rich } from '../../view/reply.js';
import { showScan } from '../output.js';
import { exerciseScenes, sparringScene } from './practice.js';
import { type Beat, type Scene, type ScenePosition, toMove } from './scene.js';

export const PLAYER: SimulatedPlayer = { name: 'Simulated_1350', rating: 1350, openingPace: 2 };
const CLUB_MATES: readonly SimulatedPlayer[] = [900, 1100, 1500, 1700, 1900].map((rating) => ({
  name: `Simulated_${rating}`,
  rating,
}));

/** Most of the demo's time is the engine's scan of each game. Without one, it takes more games to find a mistake. */
const GAMES = { scanned: 80, unscanned: DEFAULT_WINDOW };
/** Fewer than a member gets, since each takes the engine's time. */
const WANTED: Wanted = { position: 3, missedMove: 1, wrongMove: 1 };

function simulatedSample(model: Model, player: SimulatedPlayer, games: number): Sample {
  return sampleOf(player.name, simulateGames(model, player, games), USUAL_WINDOW);
}

/** A report's first screen, with its buttons. */
function reportScene(
  title: string,
  command: string,
  pages: readonly Page[],
  beat: Omit<Beat, 'reply'>,
): Scene {
  return {
    title,
    command: `/${command}`,
    beats: [{ ...beat, reply: firstPage(pages, { command, state: [] }) }],
  };
}

function hasReason({ mistakes }: Advice): boolean {
  return Boolean(mistakes.at(0)?.explanation().faults.length);
}

function mapScene(player: CoachedPlayer, { findings }: FindingList): Scene {
  return reportScene(
    'Their openings',
    'repertoire',
    repertoirePages(repertoireReport(player, findings), player.model),
    {
      name: 'map',
      narration: rich`The player links an account, and the bot reads their games and maps their openings. "Fitness" is 50 for the average player, and rises with openings that only players with a wide repertoire have.`,
    },
  );
}

function mistakeScene(pages: readonly Page[], mistake: Mistake | undefined): Scene {
  return reportScene('A mistake, and why', 'mistakes', pages, {
    name: 'mistake',
    narration: rich`The bot lists what the player keeps getting wrong, by how much there is to win back.${mistake ? ' Here is one entry.' : ''}`,
    position: mistake && toMove(mistake.line),
  });
}

/** After the better move, and as much of the engine's line as it takes to come to rest on the player's turn. */
function correctedPosition({ line, better, engineLines }: Mistake): ScenePosition {
  const plies = engineLines.better;
  const rest = plies.findIndex((ply, i) => i > 0 && i % 2 === 0 && !ply.before.inCheck && !isCapture(ply));
  return { line: [...line, ...(rest < 0 ? [better] : plies.slice(0, rest))], colour: moverAt(line.length) };
}

async function planScene(analysis: Analysis, { line, colour }: ScenePosition): Promise<Scene> {
  const reply = planReply(await planCardFor(analysis, pathOf(line), colour));
  const narration = rich`One move is soon forgotten, so the bot also says what both sides play for after ${movesSpan(line)}.`;
  return { title: 'The plan', command: '/opening', beats: [{ name: 'plan', narration, reply }] };
}

function clockScene(player: CoachedPlayer): Scene {
  return reportScene('The clock', 'timeprofile', timeProfilePages(timeProfile(player, undefined)), {
    name: 'clock',
    narration: rich`This player was simulated to think twice as long as their opponents over the first ten moves. The bot sees only the clocks.`,
  });
}

function clubScene({ model, sample }: CoachedPlayer): Scene {
  const nowMs = sample.games[0].game.playedAtMs ?? 0;
  const members = [sample, ...CLUB_MATES.map((mate) => simulatedSample(model, mate, GAMES.scanned))];
  const leaderboard = leaderboardOf(
    members.map(({ name, games }) => ({ id: name, name, ...formOf(model, games, nowMs) })),
  );
  const reply = leaderboardReply(leaderboard, {
    title: 'Opening fitness in a simulated club',
    page: 0,
    callerId: sample.name,
  });
  const narration = rich`Members who join are ranked on their openings, not on their rating, and the bot posts the board once a week.`;
  return { title: "The club's board", command: '/leaderboard', beats: [{ name: 'club', narration, reply }] };
}

/** It names no move: the mistake is the first with a reason in the bot's own ranking, and the plan and the sparring start from its correction. */
export async function* story(analysis: Analysis): AsyncGenerator<Scene> {
  const games = analysis.evaluator.state === 'ready' ? GAMES.scanned : GAMES.unscanned;
  const player = coach(analysis, simulatedSample(analysis.model(), PLAYER, games));
  await scanOpenings(analysis, player, player.sample.games, showScan);
  const list = await judged(analysis, player, () => atOnce(findingSteps(player, WANTED)), {
    budgetMs: CONFIRMING_MS,
  });
  const mistakes = await judged(analysis, player, () => mistakesReport(player, list, engineState(analysis)));
  const place = Math.max(0, mistakes.findings.findIndex(hasReason));
  const mistake = mistakes.findings.at(place)?.mistakes.at(0);
  const corrected: ScenePosition = mistake
    ? correctedPosition(mistake)
    : { line: mistakes.lines().at(0)?.line ?? [], colour: 'white' };
  yield mapScene(player, list);
  yield mistakeScene(mistakesPages(mistakes).slice(place), mistake);
  yield await planScene(analysis, corrected);
  yield* await exerciseScenes(analysis, player, mistake);
  yield await sparringScene(analysis, player, corrected);
  yield clockScene(player);
  yield clubScene(player);
}
