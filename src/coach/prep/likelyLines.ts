import { moverAt } from '../../chess/colour.js';
import { endOf, type Line, nextPly, openingNameOf, type Ply, pliesBy } from '../../chess/line.js';
import { range, rankBy } from '../../stats/group.js';
import { LINKED_GAMES } from '../findings/positions.js';
import type { Correction } from '../judge.js';
import type { Advice } from '../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../player/gameRef.js';
import { type Matchup, opponentColour } from './matchup.js';

/** It ends in the caller's move, if one is known. */
export interface LikelyLine {
  readonly line: Line;
  readonly name: string;
  readonly probability: number;
  /** The opponent's games with their last move of it, and the latest of those. */
  readonly times: number;
  readonly games: readonly GameRef[];
  readonly warning: Correction | undefined;
}

/** The opponent's usual move in an early position, lately and before. */
export interface RepertoireChange {
  readonly line: Line;
  readonly now: Ply;
  readonly before: Ply;
  readonly recentTimes: number;
  readonly recentVisits: number;
}

interface Branch {
  readonly line: Line;
  readonly probability: number;
  readonly warning?: Correction;
}

const SHOWN = 3;
const LEAST_PROBABILITY = 0.05;
const MAX_PLIES = 14;
const CHANGE = { visits: 8, recent: 6, before: 0.5, plies: 6 };

/** Every line from here that is likely enough, each ending where the opponent is to move or the caller has no move. */
function branchesOf(matchup: Matchup, from: Branch): Branch[] {
  const { colour, ownMove, predict } = matchup;
  const { line, probability } = from;
  if (moverAt(line.length) === colour) {
    const own = ownMove(line);
    return own
      ? branchesOf(matchup, { line: [...line, own.ply], probability, warning: from.warning ?? own.warning })
      : [from];
  }
  const next = (line.length < MAX_PLIES ? predict(endOf(line)) : [])
    .filter(({ chance }) => probability * chance >= LEAST_PROBABILITY)
    .map(({ move, chance }) => ({
      ...from,
      line: [...line, nextPly(line, move)],
      probability: probability * chance,
    }));
  return [from, ...next.flatMap((each) => branchesOf(matchup, each))];
}

function beginAlike(a: Line, b: Line): boolean {
  return a.every(({ index, move }) => (b[index]?.move ?? move) === move);
}

/** Those that foresee the most moves on average: their probability times their length. No two can both come about. */
export function likelyLines(matchup: Matchup): Advice & { readonly found: readonly LikelyLine[] } {
  const { colour, caller, ownMove } = matchup;
  const theirs = opponentColour(matchup);
  const branches = branchesOf(matchup, { line: [], probability: 1 }).filter(
    ({ line }) => pliesBy(theirs, line).length > 0,
  );
  const picked: Branch[] = [];
  for (const branch of rankBy(
    branches,
    ({ line, probability }) => probability * (line.length + Number(moverAt(line.length) === colour)),
  ))
    if (picked.length < SHOWN && !picked.some(({ line }) => beginAlike(line, branch.line)))
      picked.push(branch);
  const turns = picked.flatMap(({ line }) =>
    range(line.length + 1)
      .filter((ply) => moverAt(ply) === colour)
      .map((ply) => line.slice(0, ply)),
  );
  const unjudged = turns.flatMap((line) =>
    ownMove(line)?.isKnown ? [] : caller.judge.unjudgedAt(endOf(line)),
  );
  const found = rankBy(picked, ({ probability }) => probability).map(({ line, probability, warning }) => {
    const last = pliesBy(theirs, line).slice(-1)[0];
    const choices = matchup.opponent.graphs[theirs].at(last.before)?.choices;
    const games = choices?.find(({ move }) => move === last.move)?.sources ?? [];
    return {
      line,
      name: openingNameOf(line),
      probability,
      times: games.length,
      games: games.slice(0, LINKED_GAMES).map(gameRef),
      warning,
    };
  });
  return { found, unjudged };
}

/** The first on these lines. */
export function changeAlong(matchup: Matchup, lines: readonly Line[]): RepertoireChange | undefined {
  const theirs = opponentColour(matchup);
  const changeAt = (line: Line): RepertoireChange | [] => {
    const { sources = [], choices = [] } = matchup.opponent.graphs[theirs].at(endOf(line)) ?? {};
    const recent = new Set(sources.slice(0, CHANGE.visits));
    const counted = choices.map(({ move, sources: made }) => {
      const lately = made.filter((game) => recent.has(game)).length;
      return { move, lately, earlier: made.length - lately };
    });
    const earlierVisits = sources.length - recent.size;
    const now = counted.find(({ lately }) => lately >= CHANGE.recent);
    const before = counted.find(({ earlier }) => earlier > CHANGE.before * earlierVisits);
    if (!now || !before || now === before || earlierVisits < 2 * CHANGE.visits) return [];
    return {
      line,
      now: nextPly(line, now.move),
      before: nextPly(line, before.move),
      recentTimes: now.lately,
      recentVisits: recent.size,
    };
  };
  const places = lines.flatMap((line) =>
    pliesBy(theirs, line.slice(0, CHANGE.plies)).map(({ index }) => line.slice(0, index)),
  );
  return rankBy(places, ({ length }) => -length)
    .flatMap(changeAt)
    .at(0);
}
