import { movesOf } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import { groupBy, rankBy } from '../../../stats/group.js';
import type { Steps } from '../../../steps.js';
import { type BriefFinding, briefTheme } from '../../findings/brief.js';
import { colourOf, costOf, countedLoss, type History, type Suspect } from '../../findings/history.js';
import { missedMoves } from '../../findings/missedMoves.js';
import { lossPerGame } from '../../findings/theme.js';
import { wrongMoves } from '../../findings/wrongMoves.js';

/** A mistake that others may share, by the quick search. It is confirmed only if a class is taught it. */
export interface Topic extends BriefFinding {
  /** The same for everybody who has it. */
  readonly key: string;
  /** The moves of one of its games, up to and with the mistake. */
  readonly example: readonly Move[];
}

const KEPT = { positions: 60, themes: 20 };
/** Two players seldom meet in a later position. */
const SHARED_PLIES = 14;

/** An example that comes a ply later must lose this much more to be preferred. */
const LOSS_A_PLY = 0.01;

function exampleOf({ line, played }: Suspect): Move[] {
  return movesOf([...line, played]);
}

function costliest(topics: readonly Topic[], count: number): Topic[] {
  return rankBy(topics, ({ cost }) => cost).slice(0, count);
}

export function* topicsOf(history: History): Steps<Topic[]> {
  const early = history.own.filter(({ line }) => line.length < SHARED_PLIES);
  const positions = Array.from(
    groupBy(early, ({ played }) => played.before.key()),
    ([key, suspects]): Topic => ({
      kind: 'position',
      key: String(key),
      colour: colourOf(suspects[0]),
      moves: exampleOf(suspects[0]),
      example: exampleOf(suspects[0]),
      times: suspects.length,
      cost: costOf(lossPerGame(history, suspects)),
    }),
  );
  const themes = [...(yield* missedMoves(history)), ...(yield* wrongMoves(history))].map(
    ({ theme }): Topic => {
      const brief = briefTheme(theme);
      const [clearest] = rankBy(
        theme.suspects,
        ({ loss, line }) => countedLoss(loss) - LOSS_A_PLY * line.length,
      );
      return {
        ...brief,
        key: `${brief.kind} ${brief.colour} ${brief.moves} ${brief.san}`,
        example: exampleOf(clearest),
      };
    },
  );
  return [...costliest(positions, KEPT.positions), ...costliest(themes, KEPT.themes)];
}
