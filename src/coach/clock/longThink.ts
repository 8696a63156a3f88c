import type { Colour } from '../../chess/colour.js';
import { type Line, nextPly, openingNameOf, type Ply } from '../../chess/line.js';
import { mean, round } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import type { Judgement } from '../judge.js';
import { decisionsIn } from '../player/graphs.js';
import { type Correction, firstErrorIn } from '../repertoire/correction.js';
import { NOTABLE_RATIO } from './evidence.js';
import type { ClockSample } from './timedGames.js';

/** A familiar position in which the player thinks every time. */
export interface LongThink {
  readonly colour: Colour;
  /** Up to the position; the player is to move. */
  readonly line: Line;
  readonly name: string;
  readonly games: number;
  readonly seconds: number;
  readonly peerSeconds: number;
  readonly usual: { readonly ply: Ply; readonly judgement: Judgement };
  readonly answer: Ply | undefined;
  /** The player's first error on the way there. */
  readonly warning: Correction | undefined;
}

const MIN_STALL_GAMES = 4;

/** The familiar position that takes the most time in all, beyond what peers take at that move. */
export function longThinkOf({ player, gameClocks, peerPace }: ClockSample): LongThink | undefined {
  const { graphs, judge, repertoire } = player;
  const clockIn = new Map(gameClocks.map(({ sampled, own }) => [sampled.game.moves, own]));
  const slow = decisionsIn(graphs, MIN_STALL_GAMES)
    .map((position) => {
      const moveNumber = Math.floor(position.line.length / 2) + 1;
      const times = position.sources.flatMap(
        ({ game }) => clockIn.get(game.moves)?.seconds[moveNumber] ?? [],
      );
      const peerSeconds = round(peerPace.seconds.mean[moveNumber], 1);
      return { position, games: times.length, seconds: round(mean(times), 1), peerSeconds };
    })
    .filter(
      ({ games, seconds, peerSeconds }) => games >= MIN_STALL_GAMES && seconds > NOTABLE_RATIO * peerSeconds,
    );
  const worst = rankBy(slow, ({ games, seconds, peerSeconds }) => games * (seconds - peerSeconds)).at(0);
  if (!worst) return undefined;
  const { position, ...times } = worst;
  const { board, line, choices } = position;
  const colour = board.colourToMove;
  const usual = nextPly(line, choices[0].move);
  return {
    colour,
    line,
    name: openingNameOf(line),
    ...times,
    usual: { ply: usual, judgement: judge.judge(usual) },
    answer: repertoire.plyAfter(line),
    warning: firstErrorIn(player, line, colour),
  };
}
