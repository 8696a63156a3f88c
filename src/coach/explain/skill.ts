import { isCapture } from '../../chess/ply.js';
import type { Fault } from './explain.js';
import type { Tactic } from './tactics/index.js';

/** What a player lacked when they made a mistake. The database stores these names. */
export const SKILLS = [
  'threats',
  'hanging',
  'tactics',
  'punishing',
  'time',
  'development',
  'centre',
  'king',
  'trades',
  'initiative',
] as const;

export type Skill = (typeof SKILLS)[number];

export const TACTICAL_SKILLS: readonly Skill[] = ['threats', 'hanging', 'tactics', 'punishing'];

/** Three faults are said of too many different mistakes to name a skill. */
const BY_FAULT: Record<Fault['kind'], Skill | undefined> = {
  ignoresThreat: 'threats',
  allowsMate: 'tactics',
  losesMaterial: 'tactics',
  allowsTactic: 'tactics',
  allowsFork: 'tactics',
  winsNothing: 'tactics',
  missesMate: 'punishing',
  missesMaterial: 'punishing',
  missesRecapture: 'punishing',
  losesTime: 'time',
  goesBack: 'time',
  movesAgain: 'time',
  samePieceAgain: 'time',
  allowsTempo: 'time',
  missesTempo: undefined,
  delaysDevelopment: 'development',
  developsNothing: 'development',
  blocks: 'development',
  givesUpCentre: 'centre',
  allowsBreak: 'centre',
  releasesTension: 'centre',
  missesPawnPlay: 'centre',
  loosensKing: 'king',
  losesCastling: 'king',
  allowsAttack: 'king',
  delaysCastling: 'king',
  helpfulTrade: 'trades',
  givesUpBishopPair: 'trades',
  doubledPawns: 'trades',
  givesUpInitiative: 'initiative',
  allowsBlow: undefined,
  allowsPreventable: undefined,
};

/** These need only a count of attackers and defenders. */
const PLAIN_CAPTURES: readonly Tactic['kind'][] = ['loosePiece', 'cheaperAttacker', 'tooFewDefenders'];

export function skillOf(fault: Fault): Skill | undefined {
  const skill = BY_FAULT[fault.kind];
  if (skill !== 'tactics' || !('won' in fault)) return skill;
  if (fault.threat) return 'threats';
  const isPlain = isCapture(fault.ply) && fault.tactics.every(({ kind }) => PLAIN_CAPTURES.includes(kind));
  return isPlain && fault.kind !== 'allowsMate' ? 'hanging' : 'tactics';
}
