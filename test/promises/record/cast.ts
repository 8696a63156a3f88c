import { member } from '../../support/discord.js';

/** Proven on Lichess, with the engine's evals and a shared goal. */
export const KNIGHT = member(1);
/** Proven on both sites, under two names, with a goal that is not shared. */
export const BISHOP = member(2);
/** Unproven on both sites, under one name. */
export const ROOK = member(3);
/** Has linked nothing. */
export const VISITOR = member(4);
/** Enough more for the board to have a second page. */
export const PAWNS = ['Alder', 'Birch', 'Cedar', 'Hazel', 'Larch', 'Maple', 'Rowan', 'Willow'];

export const GAMES = {
  lichess: {
    ...{ Knight: 38, Bishop: 26, Rook: 23, Stranger: 41 },
    ...Object.fromEntries([...PAWNS, 'Banned'].map((name) => [name, 22])),
  },
  chesscom: { Castle: 21, Rook: 14 },
  file: 27,
};

/** The opening and the moves on a goal's card. */
export function goalOn({ embeds: [{ title, description }] }) {
  const [, line] = /`([^`]+)`/.exec(description);
  return { name: /: (.*) as /.exec(title)[1], moves: line.replace(/\d+\. /g, '').split(' ') };
}
