import { flatMapSteps, type Steps } from '../../base/steps.js';
import { groupBy } from '../../stats/group.js';
import { plainSan } from './finding.js';
import type { History, Suspect } from './history.js';
import type { OpeningTheme, ThemeCandidate } from './theme.js';
import { commonestSan, gamesWith, openingKey, openingTheme } from './theme.js';

/** A mistake that opponents keep making in one opening, and that the player keeps letting pass. */
export interface Unpunished extends OpeningTheme {
  readonly kind: 'unpunished';
  /** The opponent's move, which `san` punishes. */
  readonly offer: string;
  /** The games in which that was so, whether or not the player saw it. */
  readonly offeredGames: number;
}

const MIN_TIMES = 3;
const MIN_MISSED_SHARE = 0.5;

export function unpunishedMistakes(history: History): Steps<ThemeCandidate[]> {
  const ownByGame = groupBy(history.own, ({ scan }) => scan);
  const missAfter = ({ scan, played }: Suspect): Suspect[] =>
    ownByGame.get(scan)?.filter((own) => own.played.index === played.index + 1) ?? [];
  const offers = groupBy(
    history.opponents.filter(({ played }) => played.index > 0),
    ({ scan, played, reply }) =>
      `${openingKey(scan.sampled)} ${plainSan(played)} ${reply && plainSan(reply)}`,
  );
  return flatMapSteps(offers.values(), (offered): ThemeCandidate[] => {
    const suspects = offered.flatMap(missAfter);
    const offeredGames = gamesWith(offered);
    if (gamesWith(suspects) < Math.max(MIN_TIMES, MIN_MISSED_SHARE * offeredGames)) return [];
    const theme = openingTheme(
      history,
      suspects,
      suspects.map(({ best }) => best[0]),
    );
    const offer = commonestSan(offered.map(({ played }) => played));
    return [{ theme: { kind: 'unpunished', ...theme, offer, offeredGames }, suspects }];
  });
}
