import { linkOf } from '../../db/links.js';
import { syncedSample } from '../app/siteSample.js';
import { DEFAULT_WINDOW, type Sample, type Window } from '../coach/sample.js';
import { Failure } from '../problem.js';
import { parseUsername } from '../sites/username.js';
import { progressLine } from '../view/replies/progress.js';
import type { Call, Context } from './command.js';

export function fetchSample(
  { services, showProgress }: Context,
  name: string,
  window: Window = { maxGames: DEFAULT_WINDOW },
  freshMs?: number,
): Promise<Sample> {
  return syncedSample(
    services,
    name,
    window,
    (progress) => showProgress(progressLine(name, progress)),
    freshMs,
  );
}

export function linkedName({ interaction, services }: Call): string | undefined {
  return linkOf(services.db, interaction.user.id, 'lichess')?.name;
}

/** The player in the option `username`, or else the caller. */
export function namedPlayer(call: Call): string | undefined {
  const typed = call.interaction.options.getString('username');
  return typed === null ? linkedName(call) : parseUsername(typed);
}

export function playerName(call: Call): string {
  const name = namedPlayer(call);
  if (name === undefined) throw new Failure({ kind: 'notLinked' });
  return name;
}
