import type { Steps } from '../../../base/steps.js';
import type { Move } from '../../../chess/move.js';
import { distinctBy, rankBy } from '../../../stats/group.js';
import { type BriefFinding, briefOf, countedLoss, positionOfLast } from '../../findings/finding.js';
import type { History } from '../../findings/history.js';
import { missedMoves } from '../../findings/missedMoves.js';
import { suspectedPositions } from '../../findings/positions.js';
import { exampleOf } from '../../findings/theme.js';
import { wrongMoves } from '../../findings/wrongMoves.js';
import { answerTo } from '../../training/cards.js';

/** A finding before the deeper search, which it gets only if a class is taught it. */
export interface Topic extends BriefFinding {
  /** The same for everybody who has it. */
  readonly key: string;
  /** The moves of one of its games, up to and with the mistake. */
  readonly example: readonly Move[];
  /** The move that the player's own report names in that position, where it is known. */
  readonly better?: Move;
}

const KEPT = { positions: 60, themes: 20 };
/** An example that comes a ply later must lose this much more to be preferred. */
const LOSS_A_PLY = 0.01;

/** The player's own list is the head of these, by the same detectors and with the same counts. */
export function* topicsOf(history: History): Steps<Topic[]> {
  const { player } = history;
  const positions = suspectedPositions(player).map((finding): Topic => {
    const card = { position: positionOfLast(finding.moves), moves: finding.moves.slice(0, -1) };
    return {
      ...briefOf(finding),
      key: String(card.position),
      example: finding.moves,
      better: answerTo(player, card),
    };
  });
  const themes = [...(yield* missedMoves(history)), ...(yield* wrongMoves(history))].map(
    ({ theme, suspects }): Topic => {
      const brief = briefOf(theme);
      const [clearest] = rankBy(suspects, ({ loss, line }) => countedLoss(loss) - LOSS_A_PLY * line.length);
      return {
        ...brief,
        key: `${brief.kind} ${brief.colour} ${brief.moves} ${brief.san}`,
        example: exampleOf(clearest).moves,
      };
    },
  );
  return [
    ...distinctBy(positions, ({ key }) => key).slice(0, KEPT.positions),
    ...rankBy(themes, ({ cost }) => cost).slice(0, KEPT.themes),
  ];
}
