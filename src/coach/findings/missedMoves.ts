import { flatMapSteps, type Steps } from '../../base/steps.js';
import { sum } from '../../stats/describe.js';
import { groupBy } from '../../stats/group.js';
import { hasShape, SHAPES, type Shape } from '../explain/shapes.js';
import { costOf, plainSan } from './finding.js';
import { type History, playerColourOf, type Suspect } from './history.js';
import { skillIn, skillInCommon } from './skills.js';
import {
  gamesOfOpening,
  groupsInOpenings,
  type InCommon,
  inCommon,
  lossPerGame,
  type OpeningTheme,
  openingTheme,
  type ThemeCandidate,
} from './theme.js';

/** A move that the player keeps missing in one opening. */
export interface MissedMove extends OpeningTheme {
  readonly kind: 'missedMove';
  readonly commonShape: InCommon<Shape> | undefined;
  /** The opponent's move just before. */
  readonly cue: InCommon<string> | undefined;
}

/** An opening's own rate counts for as much as the colour's once it has this share of all games. */
const PRIOR_SHARE = 0.1;

export function missedMoves(history: History): Steps<ThemeCandidate[]> {
  const { own, scans, weightOf } = history;
  const keyOf = (suspect: Suspect): string => `${playerColourOf(suspect)} ${plainSan(suspect.best[0])}`;
  const inAnyOpening = groupBy(own, keyOf);
  const groups = groupsInOpenings(own, ({ best }) => best[0]);
  return flatMapSteps(groups, (suspects): ThemeCandidate => {
    const [latest] = suspects;
    const share = sum(gamesOfOpening(history, latest).map(weightOf));
    const colourShare = sum(
      scans.map(({ sampled }) => (sampled.colour === playerColourOf(latest) ? weightOf(sampled) : 0)),
    );
    const colourRate = lossPerGame(history, inAnyOpening.get(keyOf(latest)) ?? []) / colourShare;
    const rate = (lossPerGame(history, suspects) + PRIOR_SHARE * colourRate) / (share + PRIOR_SHARE);
    const shape = inCommon(suspects, (each) =>
      SHAPES.filter((kind) => kind !== 'hanging' && hasShape(each, kind)),
    );
    const cue = inCommon(suspects, ({ line }) => line.slice(-1).map(plainSan));
    const skill = shape || cue ? undefined : skillInCommon(suspects);
    // Leaving something to be taken is a fault of the played move, and says nothing about the missed one.
    const commonSkill = skill?.what === 'hanging' ? undefined : skill;
    const isTypical = (each: Suspect): boolean => {
      if (commonSkill) return skillIn(each) === commonSkill.what;
      return shape ? hasShape(each, shape.what) : each.line.at(-1)?.san === cue?.what;
    };
    return {
      theme: {
        kind: 'missedMove',
        ...openingTheme(
          history,
          suspects,
          suspects.map(({ best }) => best[0]),
        ),
        cost: costOf(share * rate),
        commonShape: shape,
        cue,
        commonSkill,
      },
      suspects,
      isTypical,
    };
  });
}
