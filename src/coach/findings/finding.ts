import { movesOf, type Ply } from '../../chess/line.js';
import { hashText } from '../../stats/random.js';
import type { Gambit } from './gambits.js';
import type { MissedMove } from './missedMoves.js';
import type { Pattern } from './patterns.js';
import type { RepeatedMistake } from './positions.js';
import type { Unpunished } from './unpunished.js';
import type { WrongMove } from './wrongMoves.js';

export type AnyTheme = MissedMove | WrongMove | Unpunished | Pattern;

export type MistakeFinding = RepeatedMistake | AnyTheme | Gambit;

function subjectOf(finding: MistakeFinding): string {
  switch (finding.kind) {
    case 'position':
      return `${finding.mistake.played.before.key()} ${finding.mistake.played.move}`;
    case 'gambit':
      return `${finding.colour} ${finding.name}`;
    case 'pattern':
      return finding.shape;
    case 'unpunished':
      return `${finding.colour} ${movesOf(finding.opening)} ${finding.offer} ${finding.san}`;
    default:
      return `${finding.colour} ${movesOf(finding.opening)} ${finding.san}`;
  }
}

/** The same from one report to the next. Buttons hold it, so it must not change. */
export function findingId(finding: MistakeFinding): string {
  return hashText(`${finding.kind} ${subjectOf(finding)}`).toString(36);
}

/** What the player may say that they play on purpose. A theme has no one position for that. */
export function chosenMovesIn(finding: MistakeFinding): readonly Ply[] {
  if (finding.kind === 'gambit') return finding.moves;
  return finding.kind === 'position' ? [finding.mistake.played] : [];
}
