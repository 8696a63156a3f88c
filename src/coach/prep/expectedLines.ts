import { moverAt } from '../../chess/colour.js';
import { endOf, type Line, nextPly, openingNameOf, type Ply, pliesBy } from '../../chess/line.js';
import { range, rankBy } from '../../stats/group.js';
import type { MoveChance } from '../player/chances.js';
import type { SampledGame } from '../player/sample.js';
import type { Correction } from '../repertoire/correction.js';
import { type LikelyLine, likelyLines } from '../repertoire/likelyLines.js';
import { type Matchup, opponentColour, warningAfter } from './matchup.js';

/** It ends in the caller's move, if one is known. */
export interface ExpectedLine extends LikelyLine {
  readonly name: string;
  /** The opponent's games with their last move of it, newest first. */
  readonly games: readonly SampledGame[];
  /** The first error that the caller would make on the way. */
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

const LEAST_CHANCE = 0.05;
const MAX_PLIES = 14;
const CHANGE = { visits: 8, recent: 6, before: 0.5, plies: 6 };

function beginAlike(a: Line, b: Line): boolean {
  return a.every(({ index, move }) => (b[index]?.move ?? move) === move);
}

/** Those that foresee the most moves on average: their chance times their length. No two can both come about. */
export function expectedLines(matchup: Matchup, count: number): ExpectedLine[] {
  const { colour, caller, opponent, predict } = matchup;
  const theirs = opponentColour(matchup);
  const movesAfter = (line: Line): readonly MoveChance[] => {
    if (moverAt(line.length) === theirs) return line.length < MAX_PLIES ? predict(endOf(line)) : [];
    const move = caller.judge.tentatively(() => caller.repertoire.moveAt(endOf(line)));
    return move === undefined ? [] : [{ move, chance: 1 }];
  };
  const ends = [...likelyLines(movesAfter, LEAST_CHANCE)].filter(
    ({ line }) =>
      pliesBy(theirs, line).length > 0 && (moverAt(line.length) === theirs || movesAfter(line).length === 0),
  );
  const picked: LikelyLine[] = [];
  for (const end of rankBy(
    ends,
    ({ line, chance }) => chance * (line.length + Number(moverAt(line.length) === colour)),
  ))
    if (picked.length < count && !picked.some(({ line }) => beginAlike(line, end.line))) picked.push(end);
  return rankBy(picked, ({ chance }) => chance).map(({ line, chance }) => {
    const [last] = pliesBy(theirs, line).slice(-1);
    const turns = range(line.length + 1).flatMap((ply) =>
      moverAt(ply) === colour ? [line.slice(0, ply)] : [],
    );
    // Only the lines that are shown are worth the engine's time.
    for (const turn of turns) caller.repertoire.answerAt(endOf(turn));
    return {
      line,
      chance,
      name: openingNameOf(line),
      games:
        opponent.graphs[theirs].at(last.before)?.choices.find(({ move }) => move === last.move)?.sources ??
        [],
      warning: turns.flatMap((turn) => warningAfter(matchup, turn) ?? []).at(0),
    };
  });
}

/** The first on these lines. */
export function changeAlong(matchup: Matchup, lines: readonly Line[]): RepertoireChange | undefined {
  const theirs = opponentColour(matchup);
  const changeAt = (line: Line): RepertoireChange[] => {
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
    return [
      {
        line,
        now: nextPly(line, now.move),
        before: nextPly(line, before.move),
        recentTimes: now.lately,
        recentVisits: recent.size,
      },
    ];
  };
  const places = lines.flatMap((line) =>
    pliesBy(theirs, line.slice(0, CHANGE.plies)).map(({ index }) => line.slice(0, index)),
  );
  return rankBy(places, ({ length }) => -length)
    .flatMap(changeAt)
    .at(0);
}
