import { accountOf, type NamedAccount } from '../../db/accounts.js';
import { Failure, isFailure, type Problem } from '../base/problem.js';
import { ONLINE_SITES } from '../games/sites.js';
import { linkButtons, otherSiteLabel } from '../view/replies/openButtons.js';
import type { Button } from '../view/reply.js';

/** A failure with the buttons that get past it. */
class FailureWithButtons extends Failure {
  constructor(
    problem: Problem,
    readonly buttons: readonly Button[],
  ) {
    super(problem);
  }
}

/** If the work fails, the sentence that says so has these buttons. */
export async function offering<T>(
  buttonsFor: (problem: Problem) => readonly Button[],
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const buttons = error instanceof Failure ? buttonsFor(error.problem) : [];
    throw error instanceof Failure && buttons.length > 0
      ? new FailureWithButtons(error.problem, buttons)
      : error;
  }
}

/** For a name that a site does not know: a button for the same name on the other. */
export function otherSite(
  make: (label: string, account: NamedAccount) => Button,
): (problem: Problem) => Button[] {
  return (problem) =>
    problem.kind === 'unknownAccount'
      ? ONLINE_SITES.filter((site) => site !== problem.site).map((site) => ({
          ...make(otherSiteLabel(site), accountOf(site, problem.name)),
          isMain: true,
        }))
      : [];
}

export function offeredWith(error: unknown): readonly Button[] {
  if (error instanceof FailureWithButtons) return error.buttons;
  return isFailure(error, 'linkFirst', 'notLinked') ? linkButtons() : [];
}
