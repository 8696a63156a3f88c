import { expect, test } from 'vitest';
import { simulateGames } from '../../src/app/model/simulate.js';
import { opposite } from '../../src/chess/colour.js';
import { timeProfile } from '../../src/coach/clock/timeProfile.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { reviewOf } from '../../src/coach/review/review.js';
import { moveSeconds } from '../../src/games/moveTimes.js';
import { plainEmbed } from '../../src/view/plain.js';
import { reviewReply } from '../../src/view/replies/review.js';
import { timeProfilePages } from '../../src/view/replies/timeProfile.js';
import { rushedMiddlegame, slowOpening, withHabit } from '../support/clocks.js';
import { account, defaultModel, gameFrom, manyJson, problemOf } from '../support/games.js';
import { coached, player } from '../support/players.js';

const model = defaultModel();

// From Chess.com, so that the peers are the simulated opponents, who play just as the player does.
const games = simulateGames(model, { name: 'SimulatedPlayer', rating: 1500 }, 120).map((game) => ({
  ...game,
  site: 'chesscom',
}));
const plain = sampleOf('SimulatedPlayer', games, { maxGames: 300 });

const profileWith = (change) => timeProfile(coached({ ...plain, games: plain.games.map(change) }));
const retimed = (retime) => (sampled) => withHabit(sampled, retime);
const edited = (sampled, changes) => ({ ...sampled, game: { ...sampled.game, ...changes } });
const isOwn = ({ colour }, ply) => ply % 2 === (colour === 'white' ? 0 : 1);

/** Each of the player's moves that `isBad` picks loses three pawns, and the reply gives them back. */
function withBlunders(sampled, isBad) {
  const times = moveSeconds(sampled.game);
  const sign = sampled.colour === 'white' ? -1 : 1;
  return edited(sampled, {
    evals: times.map((seconds, ply) => (isOwn(sampled, ply) && isBad(seconds, ply) ? 300 * sign : 0)),
  });
}

const shortOfTime = (sampled) =>
  edited(sampled, {
    clocks: sampled.game.clocks.map((seconds, ply) => (isOwn(sampled, ply) && ply > 34 ? 10 : seconds)),
  });

test('a player who is like their opponents has no finding, and is told so', () => {
  const profile = profileWith((sampled) => sampled);
  expect(profile).toMatchObject({ findings: [], peers: { kind: 'opponents' } });
  expect(plainEmbed(timeProfilePages(profile)[0].details().embeds[0])).toMatch(
    /^Nothing stands out.*beside your opponents/s,
  );
});

test('a player with too few games for any finding is not told that all is well', () => {
  const profile = timeProfile(coached({ ...plain, games: plain.games.slice(0, 14) }));
  expect(plainEmbed(timeProfilePages(profile)[0].reply().embeds[0])).toMatch(
    /^Too few games to judge.*takes 15 games.*you have 14/s,
  );
});

test.each([
  ['slowOpening', /The thinking starts as (White|Black) in the .*, after 1\. /, retimed(slowOpening)],
  ['rushedMiddlegame', /You rush the middlegame/, retimed(rushedMiddlegame)],
  ['slowMiddlegame', /eats your clock/, retimed((seconds, move) => (move > 10 ? 1.6 * seconds : seconds))],
  ['evenPace', /one pace/, retimed((seconds, move) => (move > 10 ? 5 + seconds / 6 : seconds))],
  ['copiedPace', /copy your opponent/, retimed((seconds, move, before) => (move > 10 ? before : seconds))],
  [
    'timeInHand',
    /you still had 2:50/,
    (sampled) =>
      edited(sampled, {
        clocks: sampled.game.clocks.map((seconds, ply, all) =>
          isOwn(sampled, ply) && ply >= all.length - 2 ? 170 : Math.min(seconds, 100),
        ),
      }),
  ],
  [
    'timeTrouble',
    /you were winning in \d+/,
    (sampled) =>
      edited(
        shortOfTime(sampled),
        sampled.points === 0
          ? {
              ending: 'flag',
              evals: sampled.game.moves.map(() => (opposite(sampled.colour) === 'white' ? -400 : 400)),
            }
          : {},
      ),
  ],
  [
    'snapBlunders',
    /on a snap move/,
    (sampled) => withBlunders(sampled, (seconds, ply) => ply > 20 && seconds < 1.5),
  ],
  [
    'lowClockBlunders',
    /with under 0:20/,
    (sampled) => withBlunders(shortOfTime(sampled), (_, ply) => ply > 37),
  ],
])('a planted habit is found and named: %s', (kind, words, change) => {
  const profile = profileWith(change);
  expect(profile.findings.map((finding) => finding.kind)).toContain(kind);
  const text = timeProfilePages(profile)
    .flatMap((page) => (page.details ?? page.reply)().embeds.map(plainEmbed))
    .join('\n');
  expect(text).toMatch(words);
  expect(text).not.toMatch(/NaN|undefined|Infinity/);
});

test('time controls are never pooled', () => {
  const profile = profileWith((sampled, i) =>
    i % 3 === 0 ? edited(sampled, { timeControl: { baseSeconds: 180, incrementSeconds: 0 } }) : sampled,
  );
  expect(profile).toMatchObject({
    timeControl: { incrementSeconds: 2 },
    games: { used: 80, skipped: { 'other time control': 40 } },
  });
});

const REVIEWED = {
  moves: 'e4 e5 Nf3 Nc6 Bc4 Bc5 h4 h5 a3 a6',
  clock: { initial: 180, increment: 0 },
  clocks: [180, 180, 179, 179, 178, 178, 177, 177, 8, 176, 0].map((seconds) => 100 * seconds),
  analysis: [20, 20, 20, 20, 20, 20, -150, 300, 300, 300].map((centipawns) => ({ eval: centipawns })),
  status: 'outoftime',
  winner: 'black',
};

test('a review finds the blunder, the long think and the flag, and the last named move', () => {
  const review = reviewOf(player([]), { game: gameFrom(REVIEWED), colour: 'black' }, undefined);
  expect(review.moments.map(({ move, isClock }) => [move?.san, isClock])).toEqual([
    ['h5', false],
    ['a3', true],
    [undefined, true],
  ]);
  expect(review.expectedScore[9]).toBeGreaterThan(0.8);
  expect(review.boardScore[9]).toBeLessThan(0.45);
  expect(plainEmbed(reviewReply(review, 'full').embeds[0])).toMatch(
    /4…h5 <https:\/\/lichess.org\/game0000\/black#8>.*name was settled by 3…Bc5/s,
  );
});

test('a review without evals says how to get them', () => {
  const reply = reviewReply(
    reviewOf(player([]), { game: gameFrom({ ...REVIEWED, analysis: undefined }), colour: 'white' }, 'absent'),
  );
  expect(plainEmbed(reply.embeds[0])).toContain('turn it on');
  expect(reply.embeds[0].picture.svg).toContain('Seconds for each move');
});

test.each([[{ variant: 'atomic' }], [{ status: 'started', winner: undefined }]])(
  '%j is not reviewed',
  async (game) => {
    expect(
      (await problemOf(() => reviewOf(player([]), { game: gameFrom(game), colour: 'white' }, undefined)))
        .kind,
    ).toBe('unreviewable');
  },
);

test('where the player thinks long and then errs, the profile gives the move', () => {
  const moves = 'e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Nxd5 Nxf7 Kxf7';
  const clocks = [180, 180, 180, 178, 180, 176, 180, 174, 180, 120, 180, 118].map((seconds) => 100 * seconds);
  const players = { white: account('Rival'), black: account('RookLift') };
  const games = manyJson(20, { moves, clocks, players }).map(gameFrom);
  const profile = timeProfile(coached(sampleOf('RookLift', games, { maxGames: 300 })));
  expect(plainEmbed(timeProfilePages(profile)[0].reply().embeds[0])).toMatch(
    /Your usual 5…Nxd5 is a mistake.*Learn 5…Na5, and play it at once/,
  );
});

test("a review names the reviewed side's first opening mistake, and the games that had it before", () => {
  const moves = 'e4 e5 Nf3 f6 Nxe5 fxe5';
  const reviewed = (colour) => {
    const coached = player([[colour, moves, 4]]);
    return reviewOf(coached, coached.sample.games[1], undefined).openingMistake;
  };
  expect(reviewed('black')).toMatchObject({
    mistake: { played: { san: 'f6' }, better: { san: 'Nc6' } },
    before: [{ id: 'game0001' }, { id: 'game0000' }],
  });
  expect(reviewed('white')).toBeUndefined();
});
