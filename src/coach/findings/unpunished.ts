import { groupBy } from '../../stats/group.js';
import { costOf, type History, type Suspect } from './history.js';
import {
  type Candidate,
  commonestSan,
  gamesWith,
  type InOpening,
  inOpening,
  lossPerGame,
  openingKey,
  plainSan,
  type Theme,
} from './theme.js';

/** A mistake that opponents keep making in one opening, and that the player keeps letting pass. */
export interface Unpunished extends Theme, InOpening {
  readonly kind: 'unpunished';
  /** The opponent's move, and the one that punishes it. */
  readonly offer: string;
  readonly san: string;
  /** The games in which that was so, whether or not the player saw it. */
  readonly offeredGames: number;
}

const MIN_TIMES = 3;
const MIN_MISSED_SHARE = 0.5;

export function unpunishedMistakes(history: History): Candidate<Unpunished>[] {
  const ownByGame = groupBy(history.own, ({ scan }) => scan);
  const missAfter = ({ scan, played }: Suspect): Suspect | [] =>
    ownByGame.get(scan)?.find((own) => own.played.index === played.index + 1) ?? [];
  const offers = groupBy(
    history.opponents.filter(({ played }) => played.index > 0),
    ({ scan, played, reply }) => `${openingKey(scan.played)} ${plainSan(played)} ${reply && plainSan(reply)}`,
  );
  return [...offers.values()].flatMap((offered): Candidate<Unpunished> | [] => {
    const suspects = offered.flatMap(missAfter);
    const times = gamesWith(suspects);
    if (times < Math.max(MIN_TIMES, MIN_MISSED_SHARE * gamesWith(offered))) return [];
    return {
      theme: {
        kind: 'unpunished',
        ...inOpening(history, suspects[0]),
        offer: commonestSan(offered.map(({ played }) => played)),
        san: commonestSan(suspects.map(({ best }) => best[0])),
        suspects,
        times,
        offeredGames: gamesWith(offered),
        cost: costOf(lossPerGame(history, suspects)),
      },
      fits: ({ better }) => plainSan(better) === plainSan(suspects[0].best[0]),
    };
  });
}
