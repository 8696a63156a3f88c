import type { Colour } from '../../chess/colour.js';
import { type Line, nextPly, type Ply } from '../../chess/line.js';
import { openingAt } from '../../chess/openingNames.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { isError, isKnown, type KnownJudgement, lossOf } from '../judge.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../player/gameRef.js';
import { decisionsIn, type PlayerGraphs } from '../player/graphs.js';
import { type Results, resultsOf } from '../player/results.js';
import type { SampledGame } from '../player/sample.js';
import { checkMove, type Mistake } from '../repertoire/correction.js';
import { LINKED_GAMES } from './positions.js';

/** A move by which the player offers a named gambit, or goes on with it along its named line. */
export interface GambitMove {
  readonly name: string;
  /** Up to the position. */
  readonly line: Line;
  readonly played: Ply;
  readonly games: readonly SampledGame[];
}

export interface Gambit {
  readonly kind: 'gambit';
  readonly name: string;
  readonly colour: Colour;
  /** All that the player makes in it. */
  readonly moves: readonly Ply[];
  /** Up to the one that the engine likes least. */
  readonly line: Line;
  readonly played: Ply;
  readonly judgement: KnownJudgement;
  /** If that move is dubious or a mistake. */
  readonly mistake: Mistake | undefined;
  readonly results: Results;
  readonly games: readonly GameRef[];
}

/** A rarer move is a slip that happens to have a name. */
const CHOSEN = { games: 3, share: 0.15 };

/** The last in the position's name. The Queen's Gambit gives up nothing, so it is none. */
function gambitAfter({ after }: Ply): string | undefined {
  const name = openingAt(after)
    ?.name.match(/[^:,\s][^:,]*gambit/gi)
    ?.at(-1);
  return name === "Queen's Gambit" ? undefined : name;
}

/** The opponent's moves in a gambit have its name too, so it must be the mover who first brought that name. */
function ownGambit(line: Line, played: Ply): string | undefined {
  const name = gambitAfter(played);
  if (name === undefined) return undefined;
  const first = line.find((ply) => gambitAfter(ply) === name) ?? played;
  return first.before.turn === played.before.turn ? name : undefined;
}

export function gambitMoves(graphs: PlayerGraphs): GambitMove[] {
  return decisionsIn(graphs, CHOSEN.games).flatMap(({ line, choices, sources }) =>
    choices
      .filter((choice) => choice.sources.length >= Math.max(CHOSEN.games, CHOSEN.share * sources.length))
      .flatMap(({ move, sources: games }): GambitMove | [] => {
        const played = nextPly(line, move);
        const name = ownGambit(line, played);
        return name === undefined ? [] : { name, line, played, games };
      }),
  );
}

export function isAmong(moves: readonly GambitMove[], { before, move }: Ply): boolean {
  return moves.some(({ played }) => played.move === move && played.before.key() === before.key());
}

/** Each once: the unsound first, and then the commonest. One with a deliberate move is left out. */
export function gambitsOf(
  player: CoachedPlayer,
  moves: readonly GambitMove[],
  count: number,
): Advice & { readonly found: readonly Gambit[] } {
  const { model, judge } = player;
  const chosen = rankBy(groupBy(moves, ({ name }) => name).values(), ([first]) => first.games.length)
    .filter(
      (same) => !same.some(({ played }) => judge.judge(played.before, played.move).verdict === 'deliberate'),
    )
    .slice(0, count);
  const unjudged = chosen
    .flat()
    .filter(({ played }) => !isKnown(judge.judge(played.before, played.move)))
    .flatMap(({ played }) => [played.before, played.after]);
  const found = chosen.flatMap((same): Gambit | [] => {
    const judged = same.flatMap((each) => {
      const judgement = judge.judge(each.played.before, each.played.move);
      return isKnown(judgement) ? { ...each, judgement } : [];
    });
    const errors = judged.filter(({ judgement }) => isError(judgement));
    const shown = rankBy(errors, ({ judgement }) => lossOf(judgement)).at(0) ?? judged.at(0);
    if (!shown) return [];
    const { name, line, played, judgement, games } = shown;
    const checked = checkMove(player, line, played);
    unjudged.push(...checked.unjudged);
    return {
      kind: 'gambit',
      name,
      colour: played.before.colourToMove,
      moves: same.map((each) => each.played),
      line,
      played,
      judgement,
      mistake: checked.found,
      results: resultsOf(model.expectation, games),
      games: games.slice(0, LINKED_GAMES).map(gameRef),
    };
  });
  return { found: rankBy(found, ({ judgement }) => Number(isError(judgement))), unjudged };
}
