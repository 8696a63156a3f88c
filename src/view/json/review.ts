import type { Colour } from '../../chess/colour.js';
import type { Moment, Review } from '../../coach/review/review.js';
import { mistakeJson } from './mistakes.js';
import { gameRefJson } from './shared.js';

function momentJson(moment: Moment, reviewed: Colour): object {
  const { mistake } = moment;
  return {
    ply: moment.ply,
    mover: moment.mover,
    move: moment.move?.san,
    before: moment.before,
    after: moment.after,
    seconds: moment.seconds,
    secondsLeft: moment.secondsLeft,
    isClock: moment.isClock,
    ...(mistake &&
      moment.mover === reviewed && { verdict: mistake.judgement.verdict, better: mistake.better.san }),
    mistake: mistake && mistakeJson(mistake),
  };
}

export function reviewJson(review: Review): object {
  const { colour, opening, openingMistake } = review;
  return {
    site: review.site,
    id: review.id,
    result: review.result,
    timeControl: review.timeControl,
    colour,
    players: review.players,
    book: opening && {
      eco: opening.eco,
      name: opening.name,
      plies: opening.lastMove.index + 1,
      lastMove: opening.lastMove.san,
    },
    moveSeconds: review.moveSeconds,
    expectedScore: review.expectedScore,
    boardScore: review.boardScore,
    hasClocks: review.hasClocks,
    moments: review.moments.map((moment) => momentJson(moment, colour)),
    openingMistake: openingMistake && {
      ...mistakeJson(openingMistake.mistake),
      earlierGames: openingMistake.before.map(gameRefJson),
    },
    engine: review.engine,
  };
}
