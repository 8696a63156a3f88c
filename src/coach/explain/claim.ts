import type { PlacedPiece } from '../../chess/attacks.js';
import type { Ply } from '../../chess/line.js';
import { origin, target } from '../../chess/move.js';
import { movedPiece } from '../../chess/ply.js';

/** Something that the board or the engine's line shows. Each kind says what its `targets` are. */
export interface Claim<Kind extends string = string> {
  readonly kind: Kind;
  /** The move that makes it so. */
  readonly ply: Ply;
  /** The piece that does it. */
  readonly actor: PlacedPiece;
  readonly targets: readonly PlacedPiece[];
  /** The moves that show it. */
  readonly proof: readonly Ply[];
}

/** A claim with any that bear it out. */
export interface CompoundClaim extends Claim {
  readonly tactics?: readonly Claim[];
  readonly ideas?: readonly Claim[];
}

/** The claim, and those within it. */
export function partsOf(whole: CompoundClaim): Claim[] {
  return [whole, ...(whole.tactics ?? []), ...(whole.ideas ?? [])];
}

/** About the piece that has moved, and proved by that move alone unless `proof` says otherwise. */
export function claim<const Kind extends string>(
  kind: Kind,
  ply: Ply,
  targets: readonly PlacedPiece[] = [],
  proof: readonly Ply[] = [ply],
): Claim<Kind> {
  return { kind, ply, actor: movedPiece(ply), targets, proof };
}

/** The first thing that `find` finds among the items. */
export function firstOf<Item, Found>(
  items: readonly Item[],
  find: (item: Item, index: number) => Found | undefined | false,
): Found | undefined {
  for (const [index, item] of items.entries()) {
    const found = find(item, index);
    if (found) return found;
  }
  return undefined;
}

/** A move, as a line that is known to be good has it. */
export interface MoveInLine {
  readonly ply: Ply;
  /** The other side's move before it, if that is known. */
  readonly previous: Ply | undefined;
  /** The rest of the line, from the reply on. It may be empty. */
  readonly rest: readonly Ply[];
}

/** Those of the side that moves first. `previous` is the move before the line. */
export function movesInLine(line: readonly Ply[], previous: Ply | undefined): MoveInLine[] {
  return line.flatMap((ply, i) =>
    i % 2 === 0 ? { ply, previous: i === 0 ? previous : line[i - 1], rest: line.slice(i + 1) } : [],
  );
}

/** The same side's next few moves. */
export function followUps({ rest }: MoveInLine, count: number): Ply[] {
  return rest.filter((_, i) => i % 2 === 1).slice(0, count);
}

/** The moved piece's next move, if it is one of those few and the piece has not been taken by then. */
export function nextMoveOfPiece({ ply, rest }: MoveInLine, count: number): Ply | undefined {
  const square = target(ply.move);
  const next = rest
    .slice(0, 2 * count)
    .find(({ move }) => origin(move) === square || target(move) === square);
  return next && origin(next.move) === square ? next : undefined;
}

/** From the move up to a later one of its line. */
export function lineUpTo({ ply, rest }: MoveInLine, last: Ply): Ply[] {
  return [ply, ...rest.slice(0, rest.indexOf(last) + 1)];
}
