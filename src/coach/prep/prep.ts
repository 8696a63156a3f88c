import { isFailure } from '../../base/problem.js';
import type { Steps } from '../../base/steps.js';
import type { Colour } from '../../chess/colour.js';
import { type Line, lineOf, movesOf } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import type { OnlineSite } from '../../games/sites.js';
import { distinctBy, rankBy } from '../../stats/group.js';
import type { ClockHabit } from '../clock/habits/index.js';
import type { LongThink } from '../clock/longThink.js';
import { timeProfileSteps } from '../clock/timeProfile.js';
import { weakLines } from '../findings/weakLines.js';
import { type LineResults, lineResults } from '../openings/lines.js';
import { byPosition } from '../openings/measures.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type GameRef, latestRefs } from '../player/gameRef.js';
import { countsOf, type EngineState, type GameCounts } from '../player/sample.js';
import type { Window } from '../player/window.js';
import { type Clash, clashesWith } from '../repertoire/chosenMoves.js';
import { ownLines } from '../repertoire/lineToLearn.js';
import { isChosen } from '../repertoire/repertoire.js';
import type { Opponent } from '../sparring/game.js';
import type { Assigned } from '../training/assignment.js';
import { type Card, cardAfter } from '../training/cards.js';
import { type Danger, dangersOf } from './dangers.js';
import { changeAlong, type ExpectedLine, expectedLines, type RepertoireChange } from './expectedLines.js';
import { isOpen, type Matchup, opponentColour, type Route, routeTo, routeWorth } from './matchup.js';
import { type Predictor, predictorFor } from './prediction.js';
import { prepTargetsOf, type Target } from './targets.js';

/** An opponent, with what does not depend on who is preparing. */
export interface Scouted {
  /** With all of their games. */
  readonly player: CoachedPlayer;
  /** With the latest 300, which the engine has scanned. */
  readonly recent: CoachedPlayer;
  readonly predict: Predictor;
  /** Their costliest habit that is clear of chance. */
  readonly clock: ClockHabit | undefined;
  readonly longThink: LongThink | undefined;
}

/** For a game in which the caller has `colour`. */
export interface Preparation {
  readonly colour: Colour;
  readonly opponent: string;
  readonly games: GameCounts;
  /** Of the opponent's games with the other colour. With few, their peers' moves weigh most. */
  readonly colourGames: number;
  readonly isThin: boolean;
  readonly lines: readonly ExpectedLine[];
  readonly change: RepertoireChange | undefined;
  readonly targets: readonly Target[];
  /** Where they stand worse after move 10, by more than its margin. */
  readonly weakLine: (LineResults & { readonly route: Route }) | undefined;
  readonly longThink: LongThink | undefined;
  readonly dangers: readonly Danger[];
  readonly clock: ClockHabit | undefined;
  readonly engine: EngineState;
}

export const PREP_GAMES = 2000;
const THIN_GAMES = 20;
const WANTED = { lines: 3, targets: 3, dangers: 2 };
const LEAST_WORTH = 0.04;

function* clockFindings(player: CoachedPlayer): Steps<readonly ClockHabit[]> {
  try {
    return (yield* timeProfileSteps(player, undefined)).findings;
  } catch (error) {
    if (isFailure(error, 'tooFewClocks', 'tooFewGames')) return [];
    throw error;
  }
}

export function* scoutSteps(player: CoachedPlayer, recent: CoachedPlayer): Steps<Scouted> {
  const findings = yield* clockFindings(recent);
  const longThink = findings.flatMap((finding) => ('longThink' in finding && finding.longThink) || []).at(0);
  return { player, recent, predict: predictorFor(player), clock: findings.at(0), longThink };
}

function isWithinReach(matchup: Matchup, route: Route): boolean {
  return routeWorth(route) >= LEAST_WORTH && matchup.caller.judge.tentatively(() => isOpen(matchup, route));
}

function weakLineOf(matchup: Matchup, recent: CoachedPlayer): Preparation['weakLine'] {
  const measure = byPosition(recent);
  const weak = (measure ? weakLines(recent, measure) : [])
    .filter(({ colour }) => colour === opponentColour(matchup))
    .map((each) => ({ ...lineResults(recent, each), route: routeTo(matchup, each.line) }))
    .filter(
      ({ route, afterTen }) =>
        isWithinReach(matchup, route) && afterTen && afterTen.value + afterTen.margin < 0.5,
    );
  return rankBy(weak, ({ route, afterTen }) => routeWorth(route) * (0.5 - (afterTen?.value ?? 0.5))).at(0);
}

export function preparationFor(
  caller: CoachedPlayer,
  colour: Colour,
  scouted: Scouted,
  engine: EngineState,
): Preparation {
  const { player: opponent, recent, predict, clock, longThink } = scouted;
  const matchup = { colour, caller, opponent, predict };
  const lines = expectedLines(matchup, WANTED.lines);
  const targets = prepTargetsOf(matchup, WANTED.targets);
  const isTarget = ({ answer }: Danger): boolean =>
    targets.some((target) => target.answer.before.key() === answer.before.key());
  const colourGames = opponent.graphs[opponentColour(matchup)].sources.length;
  const isOnWay =
    longThink?.colour === opponentColour(matchup) && isWithinReach(matchup, routeTo(matchup, longThink.line));
  return {
    colour,
    opponent: opponent.sample.name,
    games: countsOf(opponent.sample),
    colourGames,
    isThin: colourGames < THIN_GAMES,
    lines,
    change: changeAlong(
      matchup,
      lines.map(({ line }) => line),
    ),
    targets,
    weakLine: weakLineOf(matchup, recent),
    longThink: isOnWay ? longThink : undefined,
    dangers: dangersOf(matchup, WANTED.dangers + WANTED.targets)
      .filter((danger) => !isTarget(danger))
      .slice(0, WANTED.dangers),
    clock,
    engine,
  };
}

/** What a preparation's buttons need of it. It chooses no move, and gets its cards when it is first drilled. */
export interface KeptPreparation extends Assigned<'prep'> {
  /** By which buttons find it. */
  readonly key: string;
  readonly opponent: string;
  /** By which a sparring game imitates them where their own games end. */
  readonly level?: Partial<Pick<Opponent, 'rating' | 'speed'>>;
  /** Where their games are stored. Absent for a file's, which are not. */
  readonly source?: {
    readonly accounts: readonly { readonly site: OnlineSite; readonly id: string; readonly name: string }[];
    readonly speed: Window['speed'];
  };
  /** Each line that the caller is to play, and the opponent's games that it rests on. */
  readonly lines: readonly { readonly moves: readonly Move[]; readonly games: readonly GameRef[] }[];
}

export type PreparedLines = Pick<KeptPreparation, 'colour' | 'opponent' | 'lines'>;

export function preparedLines({ colour, opponent, lines, targets, dangers }: Preparation): PreparedLines {
  return {
    colour,
    opponent,
    lines: [
      ...targets.map(({ mistake: { line, played }, answer, games }) => ({
        moves: movesOf([...line, played, answer]),
        games,
      })),
      ...lines.map(({ line, games }) => ({ moves: movesOf(line), games: latestRefs(games) })),
      ...dangers.map(({ line, answer, games }) => ({ moves: movesOf([...line, answer]), games })),
    ],
  };
}

/** The caller's moves of each line, for a line up to and with each. */
function ownMovesIn({ colour, lines }: PreparedLines): Line[] {
  return lines.flatMap(({ moves }) => ownLines({ colour, line: lineOf(moves), branchPly: 0 }));
}

/** Where the caller has chosen another move since it was made. */
export function preparationClashes({ repertoire }: CoachedPlayer, kept: PreparedLines): Clash[] {
  return clashesWith(
    repertoire.chosen,
    ownMovesIn(kept)
      .flatMap((line) => line.slice(-1))
      .filter((ply) => repertoire.rulesOut(ply)),
  );
}

/** A detour is for one game, so it is shown on the way and not asked. */
export function preparationCards({ repertoire }: CoachedPlayer, kept: PreparedLines): Card[] {
  const asked = ownMovesIn(kept).filter((line) => {
    const { before, move } = line[line.length - 1];
    const answer = repertoire.answerAt(before);
    return isChosen(answer) || answer?.moves.includes(move);
  });
  return distinctBy(
    asked.map((line) => cardAfter(line.slice(0, -1))),
    ({ position }) => position,
  );
}
