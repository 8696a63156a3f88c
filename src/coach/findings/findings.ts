import type { Ply } from '../../chess/line.js';
import { rankBy } from '../../stats/group.js';
import { atOnce, type Steps, step } from '../../steps.js';
import type { LineResults } from '../openings/lines.js';
import { sectionsOf } from '../openings/sections.js';
import { type Accuracy, accuracyOf } from '../player/accuracy.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import { countsOf, type EngineState, type GameCounts, requireGames } from '../player/sample.js';
import type { AnyTheme, MistakeFinding } from './finding.js';
import { type Gambit, gambitMoves, gambitsOf, isAmong } from './gambits.js';
import { type History, historySteps } from './history.js';
import { type MissedMove, missedMoves } from './missedMoves.js';
import { type Pattern, patterns } from './patterns.js';
import { type RepeatedMistake, repeatedMistakes } from './positions.js';
import { confirmedThemes } from './theme.js';
import { type Unpunished, unpunishedMistakes } from './unpunished.js';
import { type WrongMove, wrongMoves } from './wrongMoves.js';

/** Each list has its most valuable first. */
interface ByKind {
  readonly positions: readonly RepeatedMistake[];
  readonly missedMoves: readonly MissedMove[];
  readonly wrongMoves: readonly WrongMove[];
  readonly unpunished: readonly Unpunished[];
  readonly patterns: readonly Pattern[];
  readonly gambits: readonly Gambit[];
}

export interface MistakesReport extends ByKind, Advice {
  readonly player: string;
  readonly games: GameCounts;
  /** For a linked player, this may be more than the games used. */
  readonly scannedGames: number;
  /** Those lists as one, without a finding that says what a more valuable one has said. Gambits come last. */
  readonly findings: readonly MistakeFinding[];
  readonly accuracy: Accuracy | undefined;
  readonly lines: readonly LineResults[];
  /** How many moves are left out because the player makes them on purpose. */
  readonly deliberateMoves: number;
  readonly engine: EngineState;
  /** Without the gambits. */
  readonly history: History;
}

/** How many of each kind are looked for. Each costs a few seconds of the engine's time. */
export type Wanted = Record<keyof ByKind, number>;

const WANTED: Wanted = {
  positions: 5,
  missedMoves: 5,
  wrongMoves: 2,
  unpunished: 3,
  patterns: 1,
  gambits: 3,
};

export type CostedMistake = RepeatedMistake | AnyTheme;

/** How much of its cost a player can win back by knowing of it. An exact move is easiest. These are judgement. */
const MENDABLE: Record<CostedMistake['kind'], number> = {
  position: 1,
  unpunished: 0.6,
  missedMove: 0.4,
  wrongMove: 0.25,
  pattern: 0.25,
};

/** A move that was missed in positions with nothing in common teaches little. */
const WITHOUT_CLUE = 0.4;

/** The real points in 100 games that knowing of it may win back. */
export function worthOf(finding: CostedMistake): number {
  const hasClue = finding.kind !== 'missedMove' || finding.shape !== undefined || finding.cue !== undefined;
  return finding.cost * MENDABLE[finding.kind] * (hasClue ? 1 : WITHOUT_CLUE);
}

/** The position of each mistake that a finding rests on. */
function positionsIn(finding: CostedMistake): number[] {
  const plies =
    finding.kind === 'position' ? [finding.mistake.played] : finding.suspects.map(({ played }) => played);
  return plies.map(({ before }) => before.key());
}

function shownPosition(finding: CostedMistake): number {
  return (finding.kind === 'position' ? finding : finding.examples[0]).mistake.played.before.key();
}

function repeats(finding: CostedMistake, earlier: CostedMistake): boolean {
  // One position teaches an exact move, which a theme does only on its board.
  if (finding.kind === 'position') return shownPosition(earlier) === shownPosition(finding);
  if (earlier.kind === 'pattern') return false;
  const covered = new Set(positionsIn(earlier));
  return 2 * positionsIn(finding).filter((key) => covered.has(key)).length > finding.suspects.length;
}

/** A theme leads with an example that no earlier finding has shown, if it has one. */
function withNewBoard(finding: CostedMistake, earlier: readonly CostedMistake[]): CostedMistake {
  if (finding.kind === 'position') return finding;
  const shown = earlier.map(shownPosition);
  const examples = rankBy(finding.examples, ({ mistake }) =>
    Number(!shown.includes(mistake.played.before.key())),
  );
  return { ...finding, examples };
}

function inOneList({ gambits, ...others }: ByKind): MistakeFinding[] {
  const kept: CostedMistake[] = [];
  for (const finding of rankBy(Object.values(others).flat(), worthOf))
    if (!kept.some((earlier) => repeats(finding, earlier))) kept.push(withNewBoard(finding, kept));
  return [...kept, ...gambits];
}

export function* mistakesSteps(
  player: CoachedPlayer,
  engine: EngineState,
  wanted: Wanted = WANTED,
): Steps<MistakesReport> {
  const { sample } = player;
  requireGames(sample);
  const whole = yield* historySteps(player);
  const chosen = yield* step(() => gambitMoves(whole.graphs));
  const isGambit = (ply: Ply): boolean => isAmong(chosen, ply);
  const history = { ...whole, own: whole.own.filter(({ played }) => !isGambit(played)) };
  const checked = {
    positions: yield* step(() => repeatedMistakes(history, wanted.positions, isGambit)),
    missedMoves: confirmedThemes(history, yield* missedMoves(history), wanted.missedMoves),
    wrongMoves: confirmedThemes(history, yield* wrongMoves(history), wanted.wrongMoves),
    unpunished: confirmedThemes(history, yield* step(() => unpunishedMistakes(history)), wanted.unpunished),
    patterns: confirmedThemes(history, yield* patterns(history), wanted.patterns),
    gambits: yield* step(() => gambitsOf(player, chosen, wanted.gambits)),
  };
  const byKind: ByKind = {
    positions: checked.positions.found,
    missedMoves: checked.missedMoves.found,
    wrongMoves: checked.wrongMoves.found,
    unpunished: checked.unpunished.found,
    patterns: checked.patterns.found,
    gambits: checked.gambits.found,
  };
  return {
    player: sample.name,
    games: countsOf(sample),
    scannedGames: history.scans.length,
    ...byKind,
    findings: inOneList(byKind),
    accuracy: accuracyOf(player),
    lines: sectionsOf(player).flatMap(({ chosen: lines }) => lines),
    deliberateMoves: player.judge.deliberateCount,
    engine,
    history,
    unjudged: Object.values(checked).flatMap(({ unjudged }) => unjudged),
  };
}

/** With a linked player's thousand games, this holds the bot too long: run `mistakesSteps` there. */
export function mistakesReport(
  player: CoachedPlayer,
  engine: EngineState,
  wanted: Wanted = WANTED,
): MistakesReport {
  return atOnce(mistakesSteps(player, engine, wanted));
}
