import type { Accounts } from '../app/player/accounts.js';
import { extractSample } from '../app/player/fileSample.js';
import { keepUpload } from '../app/player/uploadReader.js';
import { type GamesOf, gameToReview, isLichessAddress, lichessGameAt } from '../app/reports/gameByAddress.js';
import { findGameIn, gameIn, gameMark, gameMarked, type Reviewed } from '../app/reports/review.js';
import { USUAL_WINDOW } from '../coach/player/window.js';
import type { Call, Context } from './command.js';
import { attachedExtract, fetchSample, namedAccounts, ownAccounts } from './player.js';
import { sampleFrom, sourceOf, uploadSource } from './reportSource.js';

/** `state` lets a button find the game again: its player's games and its mark, or its id on Lichess and a colour. */
export interface RequestedGame {
  readonly reviewed: Reviewed;
  readonly state: readonly string[];
}

const BY_ID = 'id';

/** Without `typed`, the last game of those accounts. */
export async function gameOnSite(
  context: Context,
  named: () => Accounts,
  typed?: string,
): Promise<RequestedGame> {
  let source: string | undefined;
  const gamesOf: GamesOf = async (freshMs, accounts = named()) => {
    const sample = await fetchSample(context, accounts, { freshMs });
    source = sourceOf(sample.accounts);
    return sample;
  };
  const reviewed = await gameToReview(context.services, typed, named, gamesOf);
  const { game, colour } = reviewed.side;
  return {
    reviewed,
    state: source === undefined ? [BY_ID, `${game.id}/${colour}`] : [source, gameMark(game)],
  };
}

/** From the attached file, or else from a site. */
export async function requestedGame(call: Call): Promise<RequestedGame> {
  const { interaction, services } = call;
  const typed = interaction.options.getString('game') ?? undefined;
  const extract = await attachedExtract(call, USUAL_WINDOW);
  const onSite = (): Promise<RequestedGame> => gameOnSite(call, () => namedAccounts(call), typed);
  if (!extract) return onSite();
  const sample = extractSample(extract, USUAL_WINDOW);
  if (typed !== undefined && isLichessAddress(typed) && !findGameIn(sample, typed)) return onSite();
  const reviewed = gameIn(sample, typed);
  keepUpload(services, interaction.id, interaction.user.id, extract);
  return { reviewed, state: [uploadSource(interaction.id), gameMark(reviewed.side.game)] };
}

/** Nothing if it is no longer stored. */
export async function gameFrom(
  context: Context,
  [source, mark]: readonly string[],
): Promise<Reviewed | undefined> {
  if (source === BY_ID) return lichessGameAt(context.services, mark, ownAccounts(context));
  const sample = await sampleFrom(context, source, USUAL_WINDOW);
  return sample && gameMarked(sample, mark);
}
