import { createHash } from 'node:crypto';
import { OWN_FINDINGS, saveFindings, storedFindings } from '../../../db/findings.js';
import { SKILLS } from '../../coach/explain/skill.js';
import { type FindingList, findingSteps, NO_FINDINGS } from '../../coach/findings/findings.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { MIN_REPORT_GAMES } from '../../coach/player/sample.js';
import { accountsGuard, loadMember, type Member } from '../member.js';
import type { Analysis, ScanProgress } from '../reports/analysis.js';
import { CONFIRMING_MS, isJudged, judged, scanOpenings } from '../reports/analysis.js';
import type { FindingStore } from '../reports/reports.js';
import { inSteps } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';

/** It changes with all that a list is made from. */
function basisOfList({ evaluator }: Services, { model, sample, repertoire }: CoachedPlayer): string {
  const games = sample.games.map(({ game }) => game.id ?? game.moves);
  const parts = [
    SKILLS,
    evaluator.state,
    model.sources,
    model.refreshed,
    sample.name,
    games,
    [...(repertoire.chosen.deliberate ?? [])],
  ];
  return createHash('sha1').update(JSON.stringify(parts)).digest('base64');
}

/** One that the engine has not finished is made again the next time. */
function keepOwn(services: Services, userId: string, player: CoachedPlayer, list: FindingList): void {
  const { state } = services.evaluator;
  const isWhole =
    state === 'absent' || (state === 'ready' && list.unscannedGames === 0 && isJudged(services, player));
  if (isWhole) saveFindings(services.db, userId, OWN_FINDINGS, basisOfList(services, player), list);
}

/** With `onScan`, it waits for the engine to go through the games, and else goes by what that has found so far. */
export async function findingsOf(
  analysis: Analysis,
  player: CoachedPlayer,
  onScan?: (progress: ScanProgress) => unknown,
): Promise<FindingList> {
  if (onScan) await scanOpenings(analysis, player, player.sample.games, onScan);
  return judged(analysis, player, () => inSteps(findingSteps(player)), onScan && { budgetMs: CONFIRMING_MS });
}

/** Made once for each set of games, and stored. */
export async function memberFindings(
  services: Services,
  member: Member,
  onScan?: (progress: ScanProgress) => unknown,
): Promise<FindingList> {
  const { userId, sample } = member;
  if (sample.games.length < MIN_REPORT_GAMES) return NO_FINDINGS;
  const stored = storedFindings(services.db, userId, OWN_FINDINGS, basisOfList(services, member));
  if (stored) return stored;
  const requireSameAccounts = accountsGuard(services, userId);
  const list = await findingsOf(services, member, onScan);
  requireSameAccounts();
  keepOwn(services, userId, member, list);
  return list;
}

/** For a member's report, which is about `subject`. With `isHeld`, a list that they have been shown stays as it was. */
export function findingStore(
  services: Services,
  userId: string,
  subject: string,
  isHeld: boolean,
): FindingStore {
  const { db } = services;
  return {
    get: (player) =>
      (isHeld ? storedFindings(db, userId, subject) : undefined) ??
      storedFindings(db, userId, OWN_FINDINGS, basisOfList(services, player)),
    put(player: CoachedPlayer, list: FindingList, isNew: boolean): void {
      if (isNew || !isHeld) saveFindings(db, userId, subject, '', list);
      const isOwn =
        isNew && basisOfList(services, player) === basisOfList(services, loadMember(services, userId));
      if (isOwn) keepOwn(services, userId, player, list);
    },
  };
}
