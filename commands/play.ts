import { SlashCommandBuilder } from 'discord.js';
import { playerNameOf } from '../src/app/book/changeBook.js';
import { actInGame, keptGame, startSparring } from '../src/app/sparring/memberGames.js';
import type { SparringAction } from '../src/app/sparring/turn.js';
import { Failure } from '../src/base/problem.js';
import { COLOURS } from '../src/chess/colour.js';
import { lineOf } from '../src/chess/line.js';
import { wholeLine } from '../src/chess/path.js';
import { parsePathCode } from '../src/chess/pathCode.js';
import { RATINGS } from '../src/coach/sparring/game.js';
import { startOf } from '../src/coach/sparring/start.js';
import { type Call, type Command, type Context, choicesOf } from '../src/discord/command.js';
import { completeOpening } from '../src/discord/openingButtons.js';
import { MOVE_PROMPT } from '../src/discord/prompt.js';
import {
  isRoomAction,
  isSilentInRoom,
  isTypedInRoom,
  pressInRoom,
  startsRoom,
} from '../src/discord/room/roomButtons.js';
import { startRoomGame } from '../src/discord/room/start.js';
import { sparringPgnReply, sparringReply } from '../src/view/replies/sparring.js';
import { SPARRING_ACTIONS } from '../src/view/replies/sparringButtons.js';
import type { Reply } from '../src/view/reply.js';

const { start, move, type, pgn, again } = SPARRING_ACTIONS;
const PLAIN_ACTIONS = ['takeBack', 'keep', 'end', 'playOn', 'quiet'] as const;

function actionIn(word: string, input: string): SparringAction {
  if (word === move || word === type) return { kind: 'move', move: word === move ? Number(input) : input };
  const kind = PLAIN_ACTIONS.find((each) => SPARRING_ACTIONS[each] === word);
  if (!kind) throw new Failure({ kind: 'commandGone' });
  return { kind };
}

async function press(
  { services, interaction }: Context,
  [word, ...state]: readonly string[],
): Promise<Reply> {
  const userId = interaction.user.id;
  if (word === start) {
    const [side, prepKey, code] = state;
    const path = parsePathCode(code);
    const line = path && wholeLine(path);
    if (!line) throw new Failure({ kind: 'commandGone' });
    const colour = COLOURS.find((each) => each === side);
    return sparringReply(
      await startSparring(services, userId, { colour, line, prepKey: prepKey || undefined }),
    );
  }
  const seen = { id: Number(state[0]), version: Number(state[1]) };
  if (word !== pgn && word !== again)
    return sparringReply(await actInGame(services, userId, seen, actionIn(word, state[2])));
  const { game } = keptGame(services, userId, seen.id);
  if (word === pgn) return sparringPgnReply(playerNameOf(services, userId), game);
  return sparringReply(
    await startSparring(services, userId, { ...game, line: lineOf(game.moves.slice(0, game.fromPly)) }),
  );
}

export const play: Command = {
  definition: new SlashCommandBuilder()
    .setName('play')
    .setDescription('Play a short game in your openings, against somebody who moves like your opponents')
    .addStringOption((option) =>
      option
        .setName('opening')
        .setDescription('Start from this opening: a name, or moves such as 1. e4 c6')
        .setMaxLength(1000)
        .setAutocomplete(true),
    )
    .addStringOption((option) =>
      option.setName('colour').setDescription('Your colour').addChoices(choicesOf(COLOURS)),
    )
    .addIntegerOption((option) =>
      option
        .setName('rating')
        .setDescription("The opponent's Lichess rating; yours, if you leave it out")
        .setMinValue(RATINGS.least)
        .setMaxValue(RATINGS.most),
    )
    .addBooleanOption((option) => option.setName('quiet').setDescription('Keep all remarks for the end'))
    .addStringOption((option) =>
      option
        .setName('move')
        .setDescription('Your move in the game under way, such as Nf3')
        .setMaxLength(MOVE_PROMPT.maxLength),
    )
    .addBooleanOption((option) =>
      option.setName('together').setDescription('The whole channel plays one game, by vote'),
    ),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { services, interaction } = call;
    const { options, user } = interaction;
    const typed = options.getString('move');
    if (typed !== null)
      return sparringReply(
        await actInGame(services, user.id, keptGame(services, user.id), { kind: 'move', move: typed }),
      );
    const { line, colour } = startOf(services.model(), options.getString('opening') ?? '');
    const wanted = {
      line,
      colour: COLOURS.find((each) => each === options.getString('colour')) ?? colour,
      opponent: { rating: options.getInteger('rating') ?? undefined },
      isQuiet: options.getBoolean('quiet') ?? false,
    };
    return options.getBoolean('together')
      ? startRoomGame(call, { ...wanted, colour: wanted.colour ?? 'white' })
      : sparringReply(await startSparring(services, user.id, wanted));
  },

  press: (context, state) => (isRoomAction(state[0]) ? pressInRoom : press)(context, state),
  prompt: ([word]) => (word === type || isTypedInRoom(word) ? MOVE_PROMPT : undefined),
  isLight: ([word]) => word !== start && word !== again && !startsRoom(word),
  isSilent: ([word]) => isSilentInRoom(word),
  complete: completeOpening,
};
