import { distinctBy } from '../../../stats/group.js';
import { type BriefFinding, briefOf, positionOfLast } from '../../findings/finding.js';
import { suspectedPositions } from '../../findings/positions.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';

/** A repeated mistake before the deeper search, which it gets only if a class is taught it. A stored one may be a theme. */
export interface Topic extends BriefFinding {
  /** Its position's. */
  readonly key: string;
}

const KEPT_POSITIONS = 60;

/** The player's own list is the head of these, with the same counts. */
export function topicsOf(player: CoachedPlayer): Topic[] {
  const topics = suspectedPositions(player).map((finding) => ({
    ...briefOf(finding),
    key: String(positionOfLast(finding.moves)),
  }));
  return distinctBy(topics, ({ key }) => key).slice(0, KEPT_POSITIONS);
}
