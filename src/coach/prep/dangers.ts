import { endOf, type Line, nextPly, type Ply } from '../../chess/line.js';
import { distinctBy, rankBy } from '../../stats/group.js';
import type { Merit } from '../explain/explain.js';
import { meritsOf } from '../explain/judged.js';
import { type GameRef, latestRefs } from '../player/gameRef.js';
import type { PlayerPosition } from '../player/graphs.js';
import { chosenGambit } from '../repertoire/gambits.js';
import { type Matchup, opponentColour, routeTo, warningAfter } from './matchup.js';

/** A gambit or trap of the opponent's, on the caller's own way, to which the caller has no answer. */
export interface Danger {
  /** Through the opponent's move. */
  readonly line: Line;
  readonly chance: number;
  readonly gambit: string | undefined;
  /** The mistake that the caller, or else most of their peers, would answer with. */
  readonly pitfall: Ply | undefined;
  readonly answer: Ply;
  readonly merits: readonly Merit[];
  readonly times: number;
  readonly games: readonly GameRef[];
}

const LEAST_CHANCE = 0.03;
const MIN_TIMES = 3;
const MIN_PITFALL_SHARE = 0.25;

function commonMistakeAfter(
  { caller: { popular, judge, repertoire } }: Matchup,
  line: Line,
): Ply | undefined {
  return (popular.peers(endOf(line))?.moves ?? [])
    .filter(({ share }) => share >= MIN_PITFALL_SHARE)
    .map(({ move }) => nextPly(line, move))
    .find((ply) => judge.judge(ply).verdict === 'mistake' && !repertoire.keeps(ply));
}

function threatAt(
  matchup: Matchup,
  { board, line, sources }: PlayerPosition,
): Omit<Danger, 'answer' | 'merits'> | undefined {
  const { chance, detours } = routeTo(matchup, line);
  if (chance < LEAST_CHANCE || detours.length > 0) return undefined;
  const warning = warningAfter(matchup, line);
  const source = matchup.caller.repertoire.answerAt(board)?.source ?? 'theory';
  if (!warning && source !== 'theory' && source !== 'engine') return undefined;
  const gambit = chosenGambit(matchup.opponent.graphs, line[line.length - 1]);
  const pitfall =
    warning?.judgement.verdict === 'mistake' ? warning.played : commonMistakeAfter(matchup, line);
  return gambit || pitfall
    ? { line, chance, gambit, pitfall, times: sources.length, games: latestRefs(sources) }
    : undefined;
}

/** The likeliest first, and each gambit once. */
export function dangersOf(matchup: Matchup, count: number): Danger[] {
  const { caller, opponent, colour } = matchup;
  const threats = opponent.graphs[opponentColour(matchup)]
    .positions(MIN_TIMES)
    .filter(({ board, line }) => board.colourToMove === colour && line.length > 0)
    .flatMap((position) => caller.judge.tentatively(() => threatAt(matchup, position)) ?? []);
  return distinctBy(
    rankBy(threats, ({ chance }) => chance),
    (threat) => threat.gambit ?? threat,
  )
    .slice(0, count)
    .flatMap((threat) => {
      const answer = caller.repertoire.plyAfter(threat.line);
      return answer ? { ...threat, answer, merits: meritsOf(caller.judge, threat.line.at(-1), answer) } : [];
    });
}
