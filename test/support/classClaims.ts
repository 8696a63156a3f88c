// What a coach's screens say of students, held against the games as Lichess exported them. It shares no code with the bot.
import { readFileSync } from 'node:fs';
import { Chess } from 'chess.js';
import { expect } from 'vitest';

const GAMES = { window: 300, skills: 50, structures: 150, rated: 30 };
const STRUCTURE_PLY = 16;
const OPENING_PLIES = 40;
const SPEED_GROUPS = { ultraBullet: 'bullet', bullet: 'bullet', blitz: 'blitz' };

const sansIn = (numbered) =>
  numbered
    .replace(/\d+(\. |…)/g, '')
    .split(' ')
    .filter(Boolean);
const placeOf = (chess) => chess.fen().split(' ', 3).join(' ');
const sum = (values) => values.reduce((a, b) => a + b, 0);

function played(sans) {
  const chess = new Chess();
  for (const san of sans) chess.move(san);
  return chess;
}

const placesOf = new WeakMap();

/** The position before each of the game's first moves. */
function placesIn(game) {
  if (!placesOf.has(game)) {
    const chess = new Chess();
    const sans = game.moves.split(' ').slice(0, OPENING_PLIES);
    placesOf.set(
      game,
      sans.map((san) => [placeOf(chess), chess.move(san).san]),
    );
  }
  return placesOf.get(game);
}

/** The guide's structures, in its order, each as written and then for the other colour. */
const STRUCTURES = readFileSync('models/guide/structures.txt', 'utf8')
  .split('\n== ')
  .slice(1)
  .flatMap((entry) =>
    [false, true].map((isMirrored) => ({
      name: entry.split('\n')[0],
      isMirrored,
      rows: [...entry.matchAll(/^(White|Black) (has|lacks): (.*)$/gm)],
    })),
  );

function structureOn(chess) {
  return STRUCTURES.find(({ isMirrored, rows }) =>
    rows.every(([, side, verb, list]) => {
      const pawns = chess
        .findPiece({ type: 'p', color: (side === 'White') === isMirrored ? 'b' : 'w' })
        .map(([file, rank]) => `${file}${isMirrored ? 9 - Number(rank) : rank}`);
      const isThere = (choices) =>
        choices.split(' or ').some((each) => pawns.some((square) => square.startsWith(each.trim())));
      return list.split(',').every((choices) => isThere(choices) === (verb === 'has'));
    }),
  );
}

/** `games` are all that had been played by then. `tally` counts the claims that were checked, by kind. */
export function claimsAbout(games, tally) {
  const count = (kind) => tally.set(kind, (tally.get(kind) ?? 0) + 1);
  const sidesOf = (name, most) =>
    games
      .flatMap((game) =>
        ['white', 'black'].flatMap((colour) =>
          game.players[colour].user?.name === name ? { game, colour } : [],
        ),
      )
      .sort((a, b) => b.game.createdAt - a.game.createdAt)
      .slice(0, most);
  const timesPlayed = (sides, line, san) => {
    const place = placeOf(played(line));
    return sides.filter(
      ({ game, colour }) =>
        colour === (line.length % 2 ? 'black' : 'white') &&
        placesIn(game).some(([each, move]) => each === place && move === san),
    ).length;
  };
  /** The median of the latest games in the usual speed, since one player's speeds may be 400 points apart. */
  function ratingOf(name) {
    const bySpeed = ['bullet', 'blitz', undefined].map((group) =>
      sidesOf(name, GAMES.window).filter(({ game }) => SPEED_GROUPS[game.speed] === group),
    );
    const [usual] = bySpeed.sort((a, b) => b.length - a.length);
    const ratings = usual
      .slice(0, GAMES.rated)
      .map(({ game, colour }) => game.players[colour].rating)
      .sort((a, b) => a - b);
    return Math.round((ratings[(ratings.length - 1) >> 1] + ratings[ratings.length >> 1]) / 2);
  }

  return {
    /** Returns the example's line, its wrong move and its answer. */
    example(words) {
      const line = sansIn(/^`(.*)`$/m.exec(words)[1]);
      const once = /^(\w+) played `(.+)` on \[(.+)\]\(https:\/\/lichess.org\/(\w+)/m.exec(words);
      const [, habit, holders = ''] = /^`(.+)` is a habit of (.+)$/m.exec(words) ?? [];
      const [wrong] = sansIn(once?.[2] ?? habit);
      if (once) {
        const [, name, , date, id] = once;
        const own = sidesOf(name).filter(({ game }) => game.id === id);
        expect
          .soft(
            [timesPlayed(own, line, wrong), new Date(own[0].game.createdAt).toISOString().slice(0, 10)],
            words,
          )
          .toEqual([1, date]);
        count('a move in a game');
      }
      for (const [, name, times] of holders.matchAll(/(\w+) \((\d+) games\)/g)) {
        expect.soft(timesPlayed(sidesOf(name, GAMES.window), line, wrong), words).toBe(Number(times));
        count('a habit');
      }
      return { line, wrong, better: sansIn(/Play \*\*(.+?)\*\*/.exec(words)[1])[0] };
    },

    /**
     * Which moves are slips is the engine's word, so `storedOf` gives a student's. `positions` are the lesson's,
     * up to and with each mistake. Returns the slips that are counted.
     */
    need(words, names, { positions, skill, storedOf }) {
      const latest = (most) =>
        names.flatMap((name) => sidesOf(name, most).map((side) => ({ ...side, name })));
      const slipsIn = (sides, pick) =>
        sides.flatMap(({ name, game }) =>
          pick(storedOf(name))
            .filter((slip) => slip.game.id === game.id)
            .slice(0, 1)
            .map(({ moves }) => game.moves.split(' ').slice(0, moves.length)),
        );
      const [, faulty, all] = /in (\d+) of their last (\d+) games/.exec(words) ?? [];
      if (faulty) {
        const sides = latest(GAMES.skills);
        const slips = slipsIn(sides, (stored) => stored.slips.filter((slip) => slip.skill === skill));
        expect.soft([slips.length, sides.length], words).toEqual([Number(faulty), Number(all)]);
        count("a skill's games");
        return slips;
      }
      const [, reached, wrong, score] =
        /in (\d+) recent games?, .* finds (\d+) misplayed\.(?: They scored (\d+)%)?/.exec(words) ?? [];
      if (reached) {
        const line = positions[0].slice(0, -1);
        const [structure, side] = [structureOn(played(line)), line.length % 2 ? 'black' : 'white'];
        const sides = latest(GAMES.structures).filter(({ game, colour }) => {
          const sans = game.moves.split(' ').slice(0, STRUCTURE_PLY);
          return colour === side && sans.length === STRUCTURE_PLY && structureOn(played(sans)) === structure;
        });
        const points = sum(sides.map(({ game: { winner } }) => (winner ? Number(winner === side) : 0.5)));
        const slips = slipsIn(sides, (stored) => stored.structureSlips);
        expect
          .soft([words.includes(structure.name), sides.length, slips.length], words)
          .toEqual([true, Number(reached), Number(wrong)]);
        if (score)
          expect.soft(Math.abs((100 * points) / sides.length - Number(score)), words).toBeLessThan(0.6);
        count("a structure's games");
        return slips;
      }
      // `example` checks each of those.
      if (words.includes('Its examples are mistakes from their own games')) return [];
      const [, repeaters] = /come back in the games of (.*)/.exec(words);
      for (const name of names.filter((each) => repeaters.includes(each))) {
        const times = positions.map((sans) =>
          timesPlayed(sidesOf(name, GAMES.window), sans.slice(0, -1), sans.at(-1)),
        );
        expect.soft(Math.max(...times), words).toBeGreaterThan(1);
        count('a mistake that comes back');
      }
      return [];
    },

    /** Returns their names. */
    pairs(words) {
      const pairs = [...words.matchAll(/^• (\w+) to (\w+): \[.+\]\((\S+)\)/gm)].map(
        ([, first, second, address]) => {
          const query = new URL(address).searchParams;
          expect.soft(query.get('fen')).toBe(
            played(sansIn(/^`(.*)`$/m.exec(words)[1]))
              .fen()
              .replace(/\d+(?= \d+$)/, '0'),
          );
          expect.soft(query.get('user')).toBe(second);
          return [first, second];
        },
      );
      for (const [i, pair] of pairs.slice(1).entries()) {
        const [above, below] = [pairs[i], pair].map((names) => names.map(ratingOf));
        expect.soft(Math.min(...above), words).toBeGreaterThanOrEqual(Math.max(...below));
        count("a pair's strength");
      }
      return pairs.flat();
    },

    halves(weaker, stronger) {
      expect
        .soft(Math.min(...stronger.map(ratingOf)))
        .toBeGreaterThanOrEqual(Math.max(...weaker.map(ratingOf)));
      count('the halves');
    },

    misses(words, sinceMs) {
      for (const [, line, names] of words.matchAll(/^\*\*.+\*\* after `(.+)`: (.+)$/gm))
        for (const [, name, moves] of names.matchAll(/(\w+) \((.+?)\)/g))
          for (const [, move, times] of moves.matchAll(/(\d+(?:\. |…)\S+) in (\d+) game/g)) {
            const since = sidesOf(name).filter(({ game }) => game.createdAt >= sinceMs);
            expect.soft(timesPlayed(since, sansIn(line), sansIn(move)[0]), words).toBe(Number(times));
            count('a miss in a game');
          }
    },
  };
}
