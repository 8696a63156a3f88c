import type { Board } from '../../chess/board.js';
import { endOf, type Line, nextPly, type Ply } from '../../chess/line.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { gambitMoves } from '../findings/gambits.js';
import { LINKED_GAMES } from '../findings/positions.js';
import type { Advice } from '../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../player/gameRef.js';
import type { SampledGame } from '../player/sample.js';
import { type Matchup, opponentColour, routeTo } from './matchup.js';

/** A gambit or trap of the opponent's, on the caller's own way, to which the caller has no answer. */
export interface Danger {
  /** Through the opponent's move. */
  readonly line: Line;
  readonly chance: number;
  readonly gambit: string | undefined;
  /** The mistake that the caller, or else most of their peers, would answer with. */
  readonly pitfall: Ply | undefined;
  readonly answer: Ply;
  readonly times: number;
  readonly games: readonly GameRef[];
}

const LEAST_CHANCE = 0.03;
const MIN_TIMES = 3;
const MIN_PITFALL_SHARE = 0.25;

function pitfallAfter({ caller, ownMove }: Matchup, line: Line): Ply | undefined {
  const warning = ownMove(line)?.warning;
  if (warning?.judgement.verdict === 'mistake') return warning.played;
  const board = endOf(line);
  const common = caller.popular
    .peers(board)
    ?.moves.find(
      ({ move, share }) =>
        share >= MIN_PITFALL_SHARE && caller.judge.judge(board, move).verdict === 'mistake',
    );
  return common && nextPly(line, common.move);
}

/** The likeliest first, and each gambit once. */
export function dangersOf(matchup: Matchup, count: number): Advice & { readonly found: readonly Danger[] } {
  const { caller, opponent, ownMove } = matchup;
  const theirs = opponentColour(matchup);
  const gambits = new Map(gambitMoves(opponent.graphs).map(({ played, name }) => [played.after.key(), name]));
  const threats = opponent.graphs[theirs]
    .positions(MIN_TIMES)
    .filter(({ board, line }) => board.colourToMove !== theirs && line.length > 0)
    .flatMap(({ board, line, sources }) => {
      const { chance, detours } = routeTo(matchup, line);
      if (chance < LEAST_CHANCE || detours.length > 0) return [];
      const own = ownMove(line);
      const gambit = gambits.get(board.key());
      const pitfall = pitfallAfter(matchup, line);
      const isReady = own?.isKnown && !own.warning;
      return !isReady && (gambit || pitfall)
        ? { line, chance, gambit, pitfall, answer: own?.ply, sources }
        : [];
    });
  const distinct = groupBy(
    rankBy(threats, ({ chance }) => chance),
    (threat) => threat.gambit ?? threat,
  );
  const shown = Array.from(distinct.values(), ([likeliest]) => likeliest).slice(0, count);
  const refs = (games: readonly SampledGame[]): GameRef[] => games.slice(0, LINKED_GAMES).map(gameRef);
  return {
    found: shown.flatMap(({ answer, sources, ...threat }) =>
      answer ? { ...threat, answer, times: sources.length, games: refs(sources) } : [],
    ),
    unjudged: shown.flatMap(({ line }): Board[] => caller.judge.unjudgedAt(endOf(line))),
  };
}
