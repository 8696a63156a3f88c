import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { markPractice } from '../../../db/practice.js';
import { addSparringGame, sparringGameOf, updateSparringGame } from '../../../db/sparring.js';
import { Failure } from '../../base/problem.js';
import { type Colour, opposite } from '../../chess/colour.js';
import { movesOf } from '../../chess/line.js';
import { NO_GAMES } from '../../coach/player/sample.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import {
  type KeptGame,
  newGame,
  type SparringGame,
  type SparringOptions,
} from '../../coach/sparring/game.js';
import type { SparringScreen } from '../../coach/sparring/screen.js';
import { type Assigned, assignmentsOfKind } from '../../coach/training/assignment.js';
import { cardAfter } from '../../coach/training/cards.js';
import { opponentGames } from '../explorer/opponentGames.js';
import { loadMember, type Member } from '../member.js';
import type { Services } from '../runtime/services.js';
import { takeOn } from '../training/assignments.js';
import { renewDeck } from '../training/deck.js';
import { noteGame } from '../training/homeworkWork.js';
import { keptPreparation } from '../training/prep.js';
import {
  afterAction,
  answered,
  type SparringAction,
  type SparringContext,
  screenOf,
  thinkAhead,
} from './turn.js';

interface ShownGame extends Omit<KeptGame, 'game'> {
  readonly screen: SparringScreen;
}

interface StartOptions extends Omit<SparringOptions, 'colour' | 'seed'> {
  /** Without one, the colour that they did not have last time. */
  readonly colour?: Colour;
  /** A kept preparation's, whose opponent is played. */
  readonly prepKey?: string;
}

async function contextOf(
  services: Services,
  userId: string,
  { opponent }: SparringGame,
): Promise<SparringContext> {
  const player = loadMember(services, userId, NO_GAMES);
  const prep = assignmentsOfKind(player.assignments, 'prep').find(
    ({ key }) => key === opponent.prepared?.key,
  );
  let whole: Member | undefined;
  const withGames = (): Member => {
    whole ??= loadMember(services, userId);
    return whole;
  };
  return { analysis: services, player, withGames, theirGames: prep && (await opponentGames(services, prep)) };
}

function addToDrills(services: Services, userId: string, { line, played }: Mistake): void {
  const card = cardAfter(line);
  const content = { colour: played.before.colourToMove, moves: movesOf(line), cards: [card], chosen: [] };
  takeOn<Assigned<'sparring'>>(
    services,
    userId,
    { kind: 'sparring', setAtMs: Date.now(), ...content },
    ({ cards }) => cards[0].position === card.position,
  );
  renewDeck(services, loadMember(services, userId));
}

/** An old button shows a game again, and only one that has just changed is counted. */
async function show(
  services: Services,
  userId: string,
  context: SparringContext,
  { game, ...kept }: KeptGame,
  hasChanged: boolean,
): Promise<ShownGame> {
  const screen = await screenOf(context, game);
  if (screen.stage === 'end' && hasChanged) {
    const { moment } = screen.summary;
    if (moment) addToDrills(services, userId, moment);
    noteGame(services, loadMember(services, userId), game, moment);
  }
  thinkAhead(services, game).catch((error: unknown) =>
    services.log.warn({ err: error }, 'a search ahead failed'),
  );
  return { ...kept, screen };
}

export async function startSparring(
  services: Services,
  userId: string,
  options: StartOptions,
): Promise<ShownGame> {
  const { db } = services;
  const member = loadMember(services, userId);
  const prep = options.prepKey === undefined ? undefined : keptPreparation(member, options.prepKey);
  const game = newGame(member, {
    ...options,
    colour: options.colour ?? opposite(sparringGameOf(db, userId)?.game.colour ?? 'black'),
    opponent: prep ? { ...prep.level, prepared: { name: prep.opponent, key: prep.key } } : options.opponent,
    seed: randomInt(2 ** 31),
  });
  const context = await contextOf(services, userId, game);
  return show(services, userId, context, addSparringGame(db, userId, answered(context, game)), true);
}

export function keptGame({ db }: Services, userId: string, id?: number): KeptGame {
  const kept = sparringGameOf(db, userId, id);
  if (!kept) throw new Failure({ kind: 'sparringGone' });
  return kept;
}

/** `seen` is the game as the member's screen has it. If it has changed since, they get it as it is now. */
export async function actInGame(
  services: Services,
  userId: string,
  seen: Omit<KeptGame, 'game'>,
  action: SparringAction,
): Promise<ShownGame> {
  const kept = keptGame(services, userId, seen.id);
  const context = await contextOf(services, userId, kept.game);
  if (kept.version === seen.version) {
    updateSparringGame(services.db, kept, await afterAction(context, kept.game, action));
    markPractice(services.db, userId, Date.now());
  }
  const present = keptGame(services, userId, seen.id);
  return show(services, userId, context, present, !isDeepStrictEqual(present.game, kept.game));
}
