import { type Colour, opposite } from '../chess/colour.js';
import { KING } from '../chess/piece.js';
import { makeSquare } from '../chess/square.js';
import type { CheckedMove } from '../coach/plans/checked.js';
import type { PlanCard } from '../coach/plans/planCard.js';
import type { PlanMove } from '../coach/plans/plans.js';
import type { LikelyStructure } from '../coach/plans/reachedStructures.js';
import { distinctBy } from '../stats/group.js';
import { ROLE_NAMES } from './explain/pieceWords.js';
import { namedNoteText } from './guideWords.js';
import { joined } from './lineWords.js';
import { MARK_INK, type Mark } from './pictures/marks.js';
import { code, link, type RichText, rich, type Span, strong } from './reply.js';
import { colourName, counted, listed } from './words.js';

export const PLAN_LEGEND =
  "Blue: your plan. Red: theirs. The moves are strong players' in positions like this.";

const NAMED_STRUCTURES = 2;

export function planSpan(colour: Colour, { name }: PlanMove): Span {
  return code(colour === 'black' ? `…${name}` : name);
}

/** `break with …f6`. */
function planMoveText(colour: Colour, move: PlanMove): RichText {
  const { kind, role, route, from, to } = move;
  const stops = route.slice(1, -1).map(makeSquare);
  switch (kind) {
    case 'castling':
      return rich`castle ${to > from ? 'short' : 'long'}`;
    case 'break':
      return rich`break with ${planSpan(colour, move)}`;
    case 'trade':
      return rich`trade with ${planSpan(colour, move)}`;
    case 'pawn':
      return rich`pawn to ${makeSquare(to)}`;
    case 'piece':
      if (role === KING && Math.abs(route[1] - from) === 2)
        return rich`castle ${route[1] > from ? 'short' : 'long'} and then king to ${makeSquare(to)}`;
      return rich`${ROLE_NAMES[role]} to ${makeSquare(to)}${stops.length > 0 ? ` by ${listed(stops)}` : ''}`;
  }
}

function movesText(colour: Colour, moves: readonly PlanMove[], lastJoin: string): RichText {
  const phrases = moves.map((move) => planMoveText(colour, move));
  return joined(
    [joined(phrases.slice(0, -1), ', '), ...phrases.slice(-1)].filter(({ length }) => length > 0),
    lastJoin,
  );
}

/** `Nf1` says nothing beside `Nf1-g3`, unless it is the step to make now. */
function withoutStops(moves: readonly CheckedMove[]): CheckedMove[] {
  const goesFurther = (other: PlanMove, move: PlanMove): boolean =>
    other.from === move.from && other.route.length > move.route.length && other.kind === 'piece';
  return moves.filter((move) => move.when === 'now' || !moves.some((other) => goesFurther(other, move)));
}

function sideText(who: string, colour: Colour, all: readonly CheckedMove[]): RichText[] {
  const moves = withoutStops(all);
  const [now, later] = ['now', 'later'].map((when) => moves.filter((move) => move.when === when));
  if (moves.length === 0) return [];
  const first = now.length > 0 ? rich` now ${movesText(colour, now, ' or ')}.` : '';
  const then =
    later.length > 0
      ? rich` ${now.length > 0 ? 'Later' : 'later'}, ${movesText(colour, later, ' and ')}.`
      : '';
  return [rich`${strong(`${who}:`)}${first}${then}`];
}

export function aimParagraphs({ colour, moves }: PlanCard): RichText[] {
  const other = opposite(colour);
  return [...sideText('You', colour, moves[colour]), ...sideText(colourName(other), other, moves[other])];
}

export function planParagraphs(card: PlanCard): RichText[] {
  const { note, noteMove, examples, isPieceHanging } = card;
  const aims = aimParagraphs(card);
  const games = examples.map(({ url, rating }) => link(`a ${rating} game`, url));
  return [
    ...(note ? [namedNoteText(note, noteMove)] : []),
    ...(isPieceHanging && aims.length > 0
      ? [rich`A capture comes first here, and the usual plans after it.`]
      : []),
    ...(aims.length > 0 ? aims : [rich`Strong players have no common plan here.`]),
    ...(games.length > 0 ? [rich`With these pawns: ${joined(games, ', ')}.`] : []),
  ];
}

/** An arrow for each step of each route. */
export function planMarks({ colour, moves }: PlanCard): Mark[] {
  const arrows = (side: Colour, ink: string): Mark[] =>
    moves[side].flatMap(({ route }) => route.slice(1).map((to, step) => ({ from: route[step], to, ink })));
  return [...arrows(opposite(colour), MARK_INK.danger), ...arrows(colour, MARK_INK.good)];
}

/** What kind of game an opening gives, and how much of that the player knows. */
export function likelyStructuresText(likely: readonly LikelyStructure[]): RichText[] {
  if (likely.length === 0) return [];
  const kinds = distinctBy(likely, ({ structure }) => structure.name)
    .slice(0, NAMED_STRUCTURES)
    .map(({ structure }) => rich`${structure.kind} (${strong(structure.name)})`);
  const shared = likely
    .filter(({ ownGames }) => ownGames > 0)
    .map(({ structure, ownGames }) => `${structure.name} (${counted(ownGames, 'game')})`);
  const known =
    shared.length > 0
      ? `From your own games you know: ${shared.join('; ')}.`
      : 'Its pawn structures are new to you.';
  return [rich`It often gives ${joined(kinds, ', or ')}. ${known}`];
}
