import { MODEL, type ModelScore, type PartScores, type PublicScores } from '../model/eval/scorecard.js';
import { counted } from './words.js';

const PARTS: Record<PartScores['part'], { readonly title: string; readonly unit: string }> = {
  moves: { title: 'How people move', unit: 'game' },
  plans: { title: 'Plans', unit: 'game' },
  puzzles: { title: 'Reasons, for puzzles', unit: 'puzzle' },
  mistakes: { title: "Reasons, for the dump's mistakes", unit: 'mistake' },
};

const LACKS: Record<NonNullable<PartScores['lack']>, string> = {
  notInModel: 'this model does not have that part',
  tooFew: 'fewer than ten were found that suit it',
  noPuzzles: "name Lichess's puzzle file with --puzzles",
  noEngine: 'it needs Stockfish',
};

const SURPRISE = 'moves.surprise';

/** In place of the scorecard's shorthand. */
const PLAIN_WORDS: Readonly<Record<string, string>> = {
  'moves.top': 'How often the likeliest move is the one played, at moves 3 to 15',
  [SURPRISE]: 'Surprise at the move played, in bits (less is better)',
};

function scoreRows({ id, what, players, entries }: ModelScore, unit: string): string[] {
  const figure = (value: number): string =>
    id === SURPRISE ? value.toFixed(2) : `${(100 * value).toFixed(1)}%`;
  return [
    `  ${PLAIN_WORDS[id] ?? what}; ${counted(players, unit)}`,
    ...entries.map(
      ({ by, value, low, high }) =>
        `    ${(by === MODEL ? 'Tabiya' : by).padEnd(26)}${figure(value).padStart(6)}  (${figure(low)} to ${figure(high)})`,
    ),
  ];
}

export function publicScoreRows({ games, parts }: PublicScores): string[] {
  return [
    `Scored on the first ${counted(games, 'game')} of the dump. The brackets hold 95% intervals.`,
    ...parts.flatMap(({ part, scores, lack, isFittedOn }) => [
      '',
      PARTS[part].title,
      ...(lack ? [`  Not scored: ${LACKS[lack]}.`] : []),
      ...scores.flatMap((score) => scoreRows(score, PARTS[part].unit)),
      ...(isFittedOn && !lack
        ? ['  This part was fitted on games of this dump, which may flatter it: take another month.']
        : []),
    ]),
  ];
}

export function publicScoresJson({ games, parts }: PublicScores): object {
  return {
    games,
    parts: parts.map(({ part, scores, lack, isFittedOn }) => ({
      part,
      fittedOnTheseGames: isFittedOn,
      notScored: lack ?? null,
      scores: scores.map(({ id, what, players, entries }) => ({
        id,
        what: PLAIN_WORDS[id] ?? what,
        unit: PARTS[part].unit,
        count: players,
        entries,
      })),
    })),
  };
}
