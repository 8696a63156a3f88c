import { byColour } from '../../src/chess/colour.js';
import { parseLine } from '../../src/chess/line.js';
import { coachedPlayer } from '../../src/coach/player/coachedPlayer.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { emptyBook } from '../../src/coach/repertoire/book/book.js';
import { range } from '../../src/stats/group.js';
import { account, defaultModel, gameFrom } from './games.js';

export const sansOf = (line) => line.map(({ san }) => san).join(' ');

export const lastPly = (sans) => parseLine(sans).at(-1);

/** The last move of each line, by its position. */
export const choosing = (...lines) =>
  new Map(lines.map(lastPly).map(({ before, move }) => [before.key(), move]));

/** Both colours' books, of which one is empty. */
export const booksWith = (book) => ({ ...byColour(emptyBook), [book.colour]: book });

export const coached = (sample, knowledge = {}) => coachedPlayer(defaultModel(), sample, knowledge);

/** Each batch is [colour, moves, games, wins]; the rest are lost. Earlier batches are older. */
export function player(batches, { name = 'RookLift', window = {}, hoursApart = 1, ...knowledge } = {}) {
  const games = batches.flatMap(([colour, moves, count, wins = count / 2]) => {
    const other = colour === 'white' ? 'black' : 'white';
    return range(count).map((i) => ({
      moves,
      winner: i < wins ? colour : other,
      players: { [colour]: account(name), [other]: account('Rival') },
    }));
  });
  const sample = sampleOf(
    name,
    games.map((game, i) => gameFrom(game, i * hoursApart)),
    { maxGames: 300, ...window },
  );
  return coached(sample, knowledge);
}
