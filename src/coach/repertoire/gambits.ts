import { type Colour, opposite } from '../../chess/colour.js';
import { boardAfter, parseFen } from '../../chess/fen.js';
import { nextPly, type Ply } from '../../chess/line.js';
import { namedPositions, openingAt } from '../../chess/openingNames.js';
import { isCapture } from '../../chess/ply.js';
import { groupBy, rankBy } from '../../stats/group.js';
import type { PlayerGraphs } from '../player/graphs.js';

/** A rarer move is a slip that happens to have a name. */
const CHOSEN = { games: 3, share: 0.15 };

/** The last in the position's name. The Queen's Gambit gives up nothing, so it is none. */
function gambitAfter({ after }: Ply): string | undefined {
  const name = openingAt(after)
    ?.name.match(/[^:,\s][^:,]*gambit/gi)
    ?.at(-1);
  return name === "Queen's Gambit" ? undefined : name;
}

let offerers: ReadonlyMap<string, Colour> | undefined;

/** By each name that ends in a gambit: who has just moved in the earliest position of that name. */
function findOfferers(): Map<string, Colour> {
  const start = boardAfter().squares;
  const gambits = namedPositions().filter(([, { name }]) => /gambit$/i.test(name));
  return new Map(
    Array.from(
      groupBy(gambits, ([, { name }]) => name),
      ([name, positions]) => {
        const [earliest] = rankBy(
          positions.map(([epd]) => parseFen(epd)),
          ({ squares }) => squares.filter((piece, square) => piece === start[square]).length,
        );
        return [name, opposite(earliest.colourToMove)];
      },
    ),
  );
}

/** Another move order can have the other side bring the name: 1. e3 e5 2. d4 is an Englund Gambit, which is Black's. */
function isOtherSides({ before, after }: Ply): boolean {
  offerers ??= findOfferers();
  const offerer = offerers.get(openingAt(after)?.name.match(/.*gambit/i)?.[0] ?? '');
  return offerer !== undefined && offerer !== before.colourToMove;
}

/** The gambit that the player offers with that move, or goes on with along its named line, if they often do. */
export function chosenGambit(
  graphs: PlayerGraphs,
  { before, move }: Pick<Ply, 'before' | 'move'>,
): string | undefined {
  const position = graphs[before.colourToMove].at(before);
  const times = position?.choices.find((choice) => choice.move === move)?.sources.length ?? 0;
  if (!position || times < Math.max(CHOSEN.games, CHOSEN.share * position.sources.length)) return undefined;
  const played = nextPly(position.line, move);
  const name = gambitAfter(played);
  if (name === undefined || isOtherSides(played)) return undefined;
  // The opponent's moves in a gambit have its name too. It is whoever first brought that name, unless by accepting it.
  const first = position.line.find((ply) => gambitAfter(ply) === name) ?? played;
  const isAcceptance = isCapture(first) && openingAt(first.after)?.name.includes(`${name} Accepted`) === true;
  return (first.before.turn === before.turn) !== isAcceptance ? name : undefined;
}
