import { movesOf, nextPly } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { isError, isKnown, type KnownJudgement, lossOf } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type GameRef, latestRefs } from '../player/gameRef.js';
import { decisionsIn } from '../player/graphs.js';
import { type Results, resultsOf } from '../player/results.js';
import { chosenGambit } from '../repertoire/gambits.js';
import { MIN_HABIT_GAMES } from '../repertoire/repertoire.js';
import type { Counted } from './finding.js';

/** A gambit that the player chooses. Its `moves` end with the one that the engine likes least. */
export interface Gambit extends Counted {
  readonly kind: 'gambit';
  readonly name: string;
  /** Up to and with each move that the player makes in it. */
  readonly lines: readonly (readonly Move[])[];
  readonly judgement: KnownJudgement;
  readonly results: Results;
  readonly games: readonly GameRef[];
}

/** Each once: the unsound first, and then the commonest. One with a deliberate move is left out. */
export function gambitsOf({ model, judge, graphs, repertoire }: CoachedPlayer, count: number): Gambit[] {
  const offers = decisionsIn(graphs, MIN_HABIT_GAMES).flatMap(({ board, line, choices }) =>
    choices.flatMap(({ move, sources }) => {
      const name = chosenGambit(graphs, { before: board, move });
      return name === undefined ? [] : { name, line, played: nextPly(line, move), sources };
    }),
  );
  const found = rankBy(groupBy(offers, ({ name }) => name).values(), ([first]) => first.sources.length)
    .filter((same) => !same.some(({ played }) => repertoire.isDeliberate(played)))
    .slice(0, count)
    .flatMap((same): Gambit[] => {
      const judged = same.flatMap((each) => {
        const judgement = judge.judge(each.played);
        return isKnown(judgement) ? { ...each, judgement } : [];
      });
      return rankBy(judged, ({ judgement }) => (isError(judgement) ? lossOf(judgement) : 0))
        .slice(0, 1)
        .map(({ name, line, played, judgement, sources }) => ({
          kind: 'gambit',
          name,
          colour: played.before.colourToMove,
          moves: movesOf([...line, played]),
          times: sources.length,
          cost: 0,
          lines: same.map((each) => movesOf([...each.line, each.played])),
          judgement,
          results: resultsOf(model.expectation, sources),
          games: latestRefs(sources),
        }));
    });
  return rankBy(found, ({ judgement }) => Number(isError(judgement)));
}
