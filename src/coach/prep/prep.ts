import type { Colour } from '../../chess/colour.js';
import { type Line, lineOf, movesOf, pliesBy } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { isFailure } from '../../problem.js';
import { rankBy } from '../../stats/group.js';
import type { Steps } from '../../steps.js';
import type { ClockHabit } from '../clock/habits/index.js';
import type { LongThink } from '../clock/longThink.js';
import { timeProfileSteps } from '../clock/timeProfile.js';
import { weakLines } from '../findings/weakLines.js';
import { type LineResults, lineResults } from '../openings/lines.js';
import { byPosition } from '../openings/measures.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import type { GameRef } from '../player/gameRef.js';
import { countsOf, type EngineState, type GameCounts } from '../player/sample.js';
import { type Book, emptyBook, type WholeBook } from '../repertoire/book/book.js';
import { clashesWith, withLines } from '../repertoire/book/edit.js';
import type { Card } from '../training/deck.js';
import { type Danger, dangersOf } from './dangers.js';
import { changeAlong, type LikelyLine, likelyLines, type RepertoireChange } from './likelyLines.js';
import { type Matchup, opponentColour, type Route, routeTo, worthOf } from './matchup.js';
import { type Predictor, predictorFor } from './prediction.js';
import { ownMovesOf } from './side.js';
import { type Target, targetsOf } from './targets.js';

/** An opponent, with what does not depend on who is preparing. */
export interface Scouted {
  /** With all of their games. */
  readonly player: CoachedPlayer;
  /** With the latest 300, which the engine has scanned. */
  readonly recent: CoachedPlayer;
  readonly predict: Predictor;
  /** Their costliest habit that is clear of chance. */
  readonly clock: ClockHabit | undefined;
  readonly stall: LongThink | undefined;
}

/** For a game in which the caller has `colour`. */
export interface Plan extends Advice {
  readonly colour: Colour;
  readonly opponent: string;
  readonly games: GameCounts;
  /** Of the opponent's games with the other colour. With few, their peers' moves weigh most. */
  readonly colourGames: number;
  readonly isThin: boolean;
  readonly lines: readonly LikelyLine[];
  readonly change: RepertoireChange | undefined;
  readonly targets: readonly Target[];
  /** Where they stand worse after move 10, by more than its margin. */
  readonly weakLine: (LineResults & { readonly route: Route }) | undefined;
  readonly stall: LongThink | undefined;
  readonly dangers: readonly Danger[];
  readonly clock: ClockHabit | undefined;
  readonly engine: EngineState;
}

export const PREP_GAMES = 2000;
const THIN_GAMES = 20;
const WANTED = { targets: 3, dangers: 2 };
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
  const stall = findings.flatMap((finding) => ('stall' in finding && finding.stall) || []).at(0);
  return { player, recent, predict: predictorFor(player), clock: findings.at(0), stall };
}

function isWithinReach(route: Route): boolean {
  return route.doubts.length === 0 && worthOf(route) >= LEAST_WORTH;
}

function weakLineOf(matchup: Matchup, recent: CoachedPlayer): Plan['weakLine'] {
  const measure = byPosition(recent);
  const weak = (measure ? weakLines(recent, measure) : [])
    .filter(({ colour }) => colour === opponentColour(matchup))
    .map((each) => ({ ...lineResults(recent, each), route: routeTo(matchup, each.line) }))
    .filter(
      ({ route, afterTen }) => isWithinReach(route) && afterTen && afterTen.value + afterTen.margin < 0.5,
    );
  return rankBy(weak, ({ route, afterTen }) => worthOf(route) * (0.5 - (afterTen?.value ?? 0.5))).at(0);
}

/** `book` is the caller's for the colour that they will have, and may be empty. */
export function planFor(caller: CoachedPlayer, book: Book, scouted: Scouted, engine: EngineState): Plan {
  const { player: opponent, recent, predict, clock, stall } = scouted;
  const matchup = { colour: book.colour, caller, opponent, ownMove: ownMovesOf(caller, book), predict };
  const lines = likelyLines(matchup);
  const targets = targetsOf(matchup, WANTED.targets);
  const dangers = dangersOf(matchup, WANTED.dangers + WANTED.targets);
  const isTarget = ({ answer }: Danger): boolean =>
    targets.found.some((target) => target.answer.before.key() === answer.before.key());
  const colourGames = opponent.graphs[opponentColour(matchup)].sources.length;
  const isStallOnWay =
    stall?.colour === opponentColour(matchup) && isWithinReach(routeTo(matchup, stall.line));
  return {
    colour: book.colour,
    opponent: opponent.sample.name,
    games: countsOf(opponent.sample),
    colourGames,
    isThin: colourGames < THIN_GAMES,
    lines: lines.found,
    change: changeAlong(
      matchup,
      lines.found.map(({ line }) => line),
    ),
    targets: targets.found,
    weakLine: weakLineOf(matchup, recent),
    stall: isStallOnWay ? stall : undefined,
    dangers: dangers.found.filter((danger) => !isTarget(danger)).slice(0, WANTED.dangers),
    clock,
    engine,
    unjudged: [lines, targets, dangers].flatMap(({ unjudged }) => unjudged),
  };
}

/** What a plan's buttons need of it. */
export interface KeptPlan extends Pick<Plan, 'colour' | 'opponent'> {
  /** Each line that the caller is to play, and the opponent's games that it rests on. Where two differ, a drill asks for the earlier's move. */
  readonly lines: readonly { readonly moves: readonly Move[]; readonly games: readonly GameRef[] }[];
}

export function lineThrough({ mistake: { line, played }, answer }: Target): Line {
  return [...line, played, answer];
}

export function toKeep({ colour, opponent, lines, targets, dangers }: Plan): KeptPlan {
  return {
    colour,
    opponent,
    lines: [
      ...targets.map((target) => ({ moves: movesOf(lineThrough(target)), games: target.games })),
      ...lines.map(({ line, games }) => ({ moves: movesOf(line), games })),
      ...dangers.map(({ line, answer, games }) => ({ moves: movesOf([...line, answer]), games })),
    ],
  };
}

/** The plan as a book of its own. Where two lines differ, it has both moves. */
export function bookOfPlan({ colour, lines }: KeptPlan): WholeBook {
  return withLines(
    emptyBook(colour),
    lines.map(({ moves }) => lineOf(moves)),
    'both',
  );
}

/** The caller's moves, but for those where `book` has others: a drill would ask for the book's. */
export function cardsOfPlan({ colour, lines }: KeptPlan, book: Book): Card[] {
  return lines
    .map(({ moves }) => lineOf(moves))
    .flatMap((line) => pliesBy(colour, line).map((answer) => ({ line: line.slice(0, answer.index), answer })))
    .filter(({ answer }) => clashesWith(book, [[answer]]).length === 0);
}
