import { ADMIN, buttonsOf, member, OTHER_CHANNEL } from '../../support/discord.js';
import { rowsIn } from '../stage.js';
import { BISHOP, GAMES, KNIGHT, ROOK, VISITOR } from './cast.js';

const PICTURE = { files: ['png'] };
const { lichess, chesscom } = GAMES;

export function buttonOn(message, label, caller) {
  const found = buttonsOf(message).find((each) => each.label.startsWith(label));
  if (!found) throw new Error(`no button "${label}" under: ${message.words}`);
  return { id: found.custom_id, label: found.label, isPrivate: Boolean(message.isPrivate), caller };
}

const check = (what, message, label, caller, expected) => ({
  what,
  button: buttonOn(message, label, caller),
  expected,
});

async function reportButtons(bot, upload) {
  const pgnOf = (name, message, what, caller) =>
    check(`PGN of ${what}`, message, 'PGN', caller, { files: ['pgn'], fileSays: [name] });
  const on = (caller, values = {}) => bot.run('repertoire', values, caller);
  const [own, clock] = [await on(KNIGHT), await bot.run('timeprofile', {}, KNIGHT)];
  const narrowed = await on(VISITOR, {
    ...{ username: 'Stranger', colour: 'black', speed: 'blitz', period: 'month', private: true },
  });
  return [
    check('leaks and gaps', own, 'Leaks', KNIGHT, { says: ['gap'] }),
    check('the other map', own, 'Map', KNIGHT, { ...PICTURE, says: ['Knight', 'Black'] }),
    check('all openings', own, 'All openings', KNIGHT, PICTURE),
    check('how it is measured', own, 'How it is', KNIGHT, { says: ['fitness'] }),
    pgnOf('Knight', own, 'a Lichess account', KNIGHT),
    pgnOf('Castle', await on(BISHOP, { site: 'chesscom' }), 'a Chess.com account', BISHOP),
    pgnOf('as White', await on(BISHOP), "a member's two accounts", BISHOP),
    pgnOf('Rook', await on(ROOK), 'one name on both sites', ROOK),
    pgnOf('Guest', upload, 'an attached file', VISITOR),
    check('PGN of chosen games', narrowed, 'PGN', VISITOR, {
      files: ['pgn'],
      fileSays: ['Stranger as Black'],
      fileOmits: ['Stranger as White'],
    }),
    check('times by phase', clock, 'By phase', KNIGHT, { ...PICTURE, says: ['phase'] }),
    check('blunders', clock, 'Blunders', KNIGHT, { says: ['blunder', `${lichess.Knight} `] }),
    check('the price of a second', clock, 'Price', KNIGHT, { ...PICTURE, says: ['second'] }),
  ];
}

async function clubButtons(bot, cwd, { post, goals, advised }) {
  const isOnBoard = `SELECT count(*) AS n FROM board_members WHERE user_id = '${member(10).user}'`;
  const board = await bot.run('leaderboard', { private: true }, member(10));
  const suggestion = await bot.run('suggest', { username: 'Stranger' }, VISITOR);
  const [shared, unshared] = [await bot.run('goal', {}, KNIGHT), await bot.run('goal', {}, BISHOP)];
  const link = (site) => bot.run('link', { username: 'Rook', site }, ROOK);
  const codeOn = (site) =>
    rowsIn(cwd, `SELECT code FROM links WHERE user_id = '${ROOK.user}' AND site = '${site}'`)[0].code;
  return [
    check('privacy', await bot.run('help', {}, ROOK), 'Privacy', VISITOR, { fileSays: ['/unlink'] }),
    ...[await link('lichess'), await link('chesscom')].map((message, i) => {
      const site = i === 0 ? 'lichess' : 'chesscom';
      return check(`check my profile on ${site}`, message, 'Check', ROOK, { says: [codeOn(site)] });
    }),
    check('my place', post, 'My place', member(11), { ...PICTURE, says: ['Birch'] }),
    check('how it is ranked', post, 'How it is', VISITOR, { says: ['90 days'] }),
    check('name me', await bot.press(post, 'Join', member(10)), 'Name me', member(10), {
      query: `${isOnBoard} AND is_named`,
      rows: [{ n: 1 }],
    }),
    check('leave the board', board, 'Leave', member(10), { query: isOnBoard, rows: [{ n: 0 }] }),
    check('join the board', post, 'Join', member(10), { query: isOnBoard, rows: [{ n: 1 }] }),
    check('make it my goal', suggestion, 'Make it', VISITOR, { says: advised.moves }),
    check('drill it', unshared, 'Drill it', BISHOP, PICTURE),
    check('share a goal', unshared, 'Share', BISHOP, { says: goals.unshared.moves }),
    check('stop sharing a goal', shared, 'Stop sharing', KNIGHT, { says: goals.shared.moves }),
  ];
}

function commands({ shared, unshared }) {
  const admin = { ...member(5), ...ADMIN };
  const isRemoved = (id) => `SELECT count(*) AS n FROM board_removals WHERE account_id = '${id}'`;
  const setup = 'SELECT channel_id, weekday, hour, time_zone, speed, needs_proof FROM guilds';
  const kept = { weekday: 1, hour: 18, time_zone: 'Europe/Berlin', speed: 'blitz', needs_proof: 0 };
  return [
    ['repertoire', {}, BISHOP, { ...PICTURE, says: [`${lichess.Bishop + chesscom.Castle} games`] }],
    ['suggest', { username: 'Stranger', style: 'stretch' }, ROOK, { says: [`${lichess.Stranger} games`] }],
    ['timeprofile', { private: true }, KNIGHT, { ...PICTURE, says: [`${lichess.Knight} games`] }],
    ['review', {}, KNIGHT, { ...PICTURE, says: ['Knight'] }],
    ['opening', { name: '1. e4 c6' }, ROOK, { ...PICTURE, says: ['Caro-Kann'] }],
    ['compare', { opponent: 'Stranger' }, KNIGHT, { ...PICTURE, says: ['Knight', 'Stranger'] }],
    ['goal', {}, KNIGHT, { says: shared.moves }],
    ['goal', {}, BISHOP, { says: unshared.moves }],
    ['drill', {}, BISHOP, PICTURE],
    ['help', {}, ROOK, { says: ['https://club.invalid/privacy'] }],
    [
      ...['setup', {}, admin],
      {
        says: [OTHER_CHANNEL, 'Europe/Berlin'],
        query: setup,
        rows: [{ channel_id: OTHER_CHANNEL, ...kept }],
      },
    ],
    ['remove', { username: 'Cedar' }, admin, { query: isRemoved('cedar'), rows: [{ n: 1 }] }],
    ['remove', { username: 'Banned', undo: true }, admin, { query: isRemoved('banned'), rows: [{ n: 0 }] }],
    ['link', { username: 'Stranger' }, member(6), { says: ['Stranger', 'tabiya-'] }],
    [
      'unlink',
      {},
      member(13),
      { query: "SELECT id FROM games WHERE 'hazel' IN (white_id, black_id)", rows: [] },
    ],
  ].map(([name, values, caller, expected]) => ({ name, values, caller, expected }));
}

/** Real buttons and commands, each with the facts that its answer must show in any later release. */
export async function recordAnswers(stage, bot, cwd, { post, upload, goals }) {
  const suggestion = await bot.run('suggest', { username: 'Stranger' }, VISITOR);
  const args = ['suggest', 'Stranger', '--json'];
  const { suggestions } = JSON.parse((await stage.run(args, { cwd, startMs: post.atMs })).stdout);
  return {
    definitions: stage.discord.commands,
    buttons: [
      ...(await reportButtons(bot, upload)),
      ...(await clubButtons(bot, cwd, { post, goals, advised: suggestions[0] })),
    ],
    commands: commands(goals),
    secondPage: buttonOn(post, 'Next', VISITOR),
    suggestion: {
      button: buttonOn(
        suggestion,
        buttonsOf(suggestion).find(({ custom_id }) => custom_id.startsWith('suggest')).label,
        VISITOR,
      ),
      args,
      moves: suggestions[1].moves,
    },
  };
}
