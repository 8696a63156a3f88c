import type { Colour } from '../../chess/colour.js';
import { movesOf } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import type { Shape } from '../explain/shapes.js';
import type { Mistake } from '../repertoire/correction.js';
import type { AnyTheme } from './finding.js';
import type { CostedMistake, MistakesReport } from './findings.js';

/** What a list says of a finding, in a form that can be stored. */
export interface BriefFinding {
  readonly kind: CostedMistake['kind'];
  readonly colour: Colour;
  /** A position's, up to the move that was played; or else a theme's opening. */
  readonly moves: readonly Move[];
  /** The theme's move. */
  readonly san?: string;
  readonly shape?: Shape;
  readonly times: number;
  readonly cost: number;
}

type Unconfirmed<T> = T extends unknown ? Omit<T, 'examples'> : never;

export function briefTheme(theme: Unconfirmed<AnyTheme>): BriefFinding {
  const { kind, times, cost } = theme;
  return theme.kind === 'pattern'
    ? { kind, times, cost, colour: theme.suspects[0].scan.played.colour, moves: [], shape: theme.shape }
    : {
        kind,
        times,
        cost,
        colour: theme.colour,
        moves: movesOf(theme.opening),
        san: theme.san.replace(/[+#]/, ''),
      };
}

export function briefOf(finding: CostedMistake): BriefFinding {
  if (finding.kind !== 'position') return briefTheme(finding);
  const {
    kind,
    times,
    cost,
    mistake: { line, played },
  } = finding;
  return { kind, times, cost, colour: played.before.colourToMove, moves: movesOf([...line, played]) };
}

/** The mistakes that a finding shows on a board, the clearest first. */
export function mistakesIn(finding: CostedMistake): Mistake[] {
  return finding.kind === 'position' ? [finding.mistake] : finding.examples.map(({ mistake }) => mistake);
}

/** A chosen gambit is no mistake. */
export function costedIn({ findings }: MistakesReport): CostedMistake[] {
  return findings.filter((finding) => finding.kind !== 'gambit');
}
