import { type Steps, step } from '../../base/steps.js';
import type { PositionKey } from '../../chess/board.js';
import { rankBy } from '../../stats/group.js';
import type { LineResults } from '../openings/lines.js';
import { sectionsOf } from '../openings/sections.js';
import { type Accuracy, accuracyOf } from '../player/accuracy.js';
import { type CoachedPlayer, withDeliberateMovesOnly } from '../player/coachedPlayer.js';
import { countsOf, type EngineState, type GameCounts, requireGames } from '../player/sample.js';
import { scanSteps } from '../player/scan.js';
import { type Advice, adviceOn } from './advice.js';
import type { AnyTheme, Finding, MistakeFinding } from './finding.js';
import { isMistake, ofKind, positionOfLast, worthOf } from './finding.js';
import { type Gambit, gambitsOf } from './gambits.js';
import { gapsOf } from './gaps.js';
import { type History, historySteps } from './history.js';
import { leaksOf } from './leaks.js';
import { missedMoves } from './missedMoves.js';
import { patterns } from './patterns.js';
import { repeatedMistakes } from './positions.js';
import { type Skills, skillSteps } from './skills.js';
import { confirmedThemes, type ThemeCandidate } from './theme.js';
import { unpunishedMistakes } from './unpunished.js';
import { wrongMoves } from './wrongMoves.js';

/** All that was found in a player's games. The database stores it. */
export interface FindingList {
  /** The most valuable first. */
  readonly findings: readonly Finding[];
  /** Those that say what a more valuable one has said. */
  readonly repeated: readonly MistakeFinding[];
  readonly unscannedGames: number;
  /** Only in a list that has looked for patterns. */
  readonly skills?: Skills;
}

export const NO_FINDINGS: FindingList = { findings: [], repeated: [], unscannedGames: 0 };

/** How many of each kind are looked for. Each costs a few seconds of the engine's time. */
export type Wanted = Partial<Record<MistakeFinding['kind'] | 'gambit', number>>;

export const EVERY_KIND: Wanted = {
  position: 5,
  missedMove: 5,
  wrongMove: 2,
  unpunished: 3,
  pattern: 1,
  gambit: 3,
};

/** A mistake, and the position of each game that it rests on. */
interface Supported {
  readonly finding: MistakeFinding;
  readonly positions: readonly PositionKey[];
}

function shownPosition({ examples }: MistakeFinding): PositionKey {
  return positionOfLast(examples[0].moves);
}

function repeats({ finding, positions }: Supported, earlier: Supported): boolean {
  // One position teaches an exact move, which a theme does only on its board.
  if (finding.kind === 'position') return shownPosition(earlier.finding) === shownPosition(finding);
  const covered = new Set(earlier.finding.kind === 'pattern' ? [] : earlier.positions);
  return 2 * positions.filter((key) => covered.has(key)).length > positions.length;
}

/** A theme leads with an example that no earlier finding has shown, if it has one. */
function withoutRepeats(all: readonly Supported[]): Pick<FindingList, 'findings' | 'repeated'> {
  const kept: Supported[] = [];
  const repeated: MistakeFinding[] = [];
  for (const each of rankBy(all, ({ finding }) => worthOf(finding))) {
    const shown = kept.map(({ finding }) => shownPosition(finding));
    const examples = rankBy(each.finding.examples, ({ moves }) =>
      Number(!shown.includes(positionOfLast(moves))),
    );
    if (kept.some((earlier) => repeats(each, earlier))) repeated.push(each.finding);
    else kept.push({ ...each, finding: { ...each.finding, examples } });
  }
  return { findings: kept.map(({ finding }) => finding), repeated };
}

function* themeSteps(history: History, wanted: Wanted): Steps<Supported[]> {
  const found: Supported[] = [];
  for (const kind of THEME_KINDS.filter((each) => wanted[each]))
    found.push(...confirmedThemes(history.player, yield* THEME_DETECTORS[kind](history), wanted[kind] ?? 0));
  return found;
}

const THEME_DETECTORS: Record<AnyTheme['kind'], (history: History) => Steps<ThemeCandidate[]>> = {
  missedMove: missedMoves,
  wrongMove: wrongMoves,
  unpunished: unpunishedMistakes,
  pattern: patterns,
};
const THEME_KINDS = Object.keys(THEME_DETECTORS) as AnyTheme['kind'][];

/** By the games alone, and the moves that are played on purpose: the list holds whatever else the player chooses. */
export function* findingSteps(member: CoachedPlayer, wanted: Wanted = EVERY_KIND): Steps<FindingList> {
  const player = withDeliberateMovesOnly(member);
  const { sample } = player;
  const scanned = yield* scanSteps(player.scans, sample.games);
  const positions = yield* step(() => repeatedMistakes(player, wanted.position ?? 0));
  const history = THEME_KINDS.some((kind) => wanted[kind]) ? yield* historySteps(player) : undefined;
  const { findings, repeated } = withoutRepeats([
    ...positions.map((finding) => ({ finding, positions: [shownPosition(finding)] })),
    ...(history ? yield* themeSteps(history, wanted) : []),
  ]);
  const others = yield* step(() => [
    ...leaksOf(player),
    ...gapsOf(player),
    ...gambitsOf(player, wanted.gambit ?? 0),
  ]);
  return {
    findings: rankBy([...findings, ...others], worthOf),
    repeated,
    unscannedGames: sample.games.length - scanned.length,
    skills: history && wanted.pattern ? yield* skillSteps(history) : undefined,
  };
}

export interface MistakesReport {
  readonly player: string;
  readonly games: GameCounts;
  readonly scannedGames: number;
  readonly skills: Skills | undefined;
  /** Gambits come last. */
  readonly findings: readonly Advice<MistakeFinding | Gambit>[];
  /** These three are made only if they are asked for. */
  readonly accuracy: () => Accuracy | undefined;
  readonly repeated: () => readonly Advice<MistakeFinding>[];
  readonly lines: () => readonly LineResults[];
  /** How many moves are left out because the player makes them on purpose. */
  readonly deliberateMoves: number;
  readonly engine: EngineState;
}

export function mistakesReport(
  player: CoachedPlayer,
  list: FindingList,
  engine: EngineState,
): MistakesReport {
  const { findings, repeated, unscannedGames } = list;
  const { sample } = player;
  requireGames(sample);
  return {
    player: sample.name,
    games: countsOf(sample),
    scannedGames: sample.games.length - unscannedGames,
    skills: list.skills,
    accuracy: () => accuracyOf(player),
    findings: adviceOn(player, [...findings.filter(isMistake), ...ofKind(findings, 'gambit')]),
    repeated: () => adviceOn(player, repeated),
    lines: () => sectionsOf(player).flatMap(({ chosen }) => chosen),
    deliberateMoves: player.repertoire.chosen.deliberate?.size ?? 0,
    engine,
  };
}
