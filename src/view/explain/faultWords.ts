import type { PlacedPiece } from '../../chess/attacks.js';
import type { Ply } from '../../chess/line.js';
import { BISHOP, KNIGHT, PAWN, QUEEN } from '../../chess/piece.js';
import { rankFor } from '../../chess/placement.js';
import { fileOf } from '../../chess/square.js';
import type { Fault } from '../../coach/explain/explain.js';
import { isDeveloping } from '../../coach/explain/ideas/development.js';
import type { Idea } from '../../coach/explain/ideas/index.js';
import { movesSpan } from '../lineWords.js';
import { type RichText, rich } from '../reply.js';
import { colourName, listed } from '../words.js';
import { gainWords, ideaWords, meritsWords, winWords } from './meritWords.js';
import { narration } from './narration.js';
import { fileName, pieceWords, ROLE_NAMES, squareName } from './pieceWords.js';
import { tacticName } from './tacticWords.js';

const CHANCES: Partial<Record<Idea['kind'], string>> = {
  forkTrick: 'a tactic',
  forks: 'a double attack',
  centreBreak: 'the break in the centre',
  takesCentre: 'a chance to take the centre',
  gainsSpace: 'a chance to gain space',
};

function isKingsidePush({ ply: { before }, actor: { square } }: Fault): boolean {
  return fileOf(square) >= 6 && rankFor(before.turn, square) >= 4 && fileOf(before.kingOf(before.turn)) >= 4;
}

/** What follows the move as its subject: `loses a knight`. It names no other move. */
export function faultWords(fault: Fault): string {
  const { actor, targets, ply } = fault;
  switch (fault.kind) {
    case 'allowsMate':
      return 'allows mate';
    case 'missesMate':
      return 'misses a mate';
    case 'losesMaterial':
      return `loses ${winWords(fault)}`;
    case 'missesMaterial':
      return `misses a chance to win ${gainWords(fault)}`;
    case 'allowsTactic':
      return fault.tactics[0].kind === 'loosePiece'
        ? `leaves ${pieceWords(fault.tactics[0].targets[0])} hanging`
        : `runs into ${tacticName(fault.tactics[0])}`;
    case 'ignoresThreat':
      return `leaves ${pieceWords(targets[0])} to be taken`;
    case 'winsNothing':
      return 'wins nothing';
    case 'allowsTempo':
      return `lets ${colourName(ply.before.colourToMove)} gain time`;
    case 'missesRecapture':
      return 'fails to take back';
    case 'allowsFork':
      return fault.ideas[0].kind === 'forkTrick' ? 'allows the fork trick' : 'allows a double attack';
    case 'loosensKing':
      return 'loosens the king';
    case 'allowsAttack':
      return 'exposes the king to attack';
    case 'losesCastling':
      return 'loses the right to castle';
    case 'losesTime':
    case 'goesBack':
    case 'movesAgain':
      return 'loses time';
    case 'helpfulTrade':
      return `is a trade that helps ${colourName(ply.before.colourToMove)}`;
    case 'givesUpBishopPair':
      return 'gives up the bishop pair';
    case 'doubledPawns':
      return `weakens ${colourName(ply.before.colourToMove)}'s pawns`;
    case 'blocks':
      if (targets[0].role === KNIGHT) return `takes the best square from ${pieceWords(targets[0])}`;
      return `${targets[0].role === BISHOP ? 'shuts in' : 'blocks'} ${pieceWords(targets[0])}`;
    case 'releasesTension':
      return `takes the pressure off ${squareName(targets[0])}`;
    case 'missesTempo':
      return `misses ${CHANCES[fault.ideas[0].kind] ?? 'a chance to gain time'}`;
    case 'missesPawnPlay':
      return `misses ${CHANCES[fault.ideas[0].kind] ?? 'a good exchange of pawns'}`;
    case 'delaysCastling':
      return 'leaves the king in the centre';
    case 'delaysDevelopment':
      return 'neglects development';
    case 'allowsBreak':
      return 'allows a break in the centre';
    case 'givesUpCentre':
      return 'gives up the centre';
    case 'developsNothing':
      if (actor.role === QUEEN) return 'spends a move on the queen too early';
      return isKingsidePush(fault) ? 'loosens the kingside and develops nothing' : 'develops nothing';
    case 'samePieceAgain':
      return `moves the ${ROLE_NAMES[actor.role]} again too soon`;
    case 'givesUpInitiative':
      return `hands ${colourName(ply.before.colourToMove)} the initiative`;
    case 'allowsPreventable':
      if (actor.role === KNIGHT) return `lets a knight into ${squareName(actor)}`;
      return actor.role === PAWN ? `allows a pawn to come to ${squareName(actor)}` : 'allows a pin';
    case 'allowsBlow':
      return `gives ${colourName(ply.before.colourToMove)} active play`;
  }
}

function piecesAtHome(pieces: readonly PlacedPiece[]): string {
  return pieces.length > 1
    ? `the ${new Set(pieces.map(({ role }) => role)).size > 1 ? 'piece' : ROLE_NAMES[pieces[0].role]}s on ${listed(pieces.map(squareName))} are`
    : `${pieceWords(pieces[0])} is`;
}

/** What bears a positional fault out, as a clause. Nothing where the fault says it all. */
export function evidenceText(fault: Fault, played: Ply): RichText {
  const { ply, actor, targets, proof } = fault;
  const line = proof.slice(proof.indexOf(played) + 1);
  const told = (words: string, plies: readonly Ply[] = line): RichText =>
    narration(plies, [{ ply, words: ` ${words}` }]);
  switch (fault.kind) {
    case 'allowsFork':
      return fault.ideas[0].kind === 'forkTrick'
        ? rich`${movesSpan(line)} wins the piece back with a fork`
        : told(meritsWords(fault.ideas));
    case 'loosensKing':
      return told(ply.after.inCheck ? 'checks through the gap' : 'takes the diagonal that it has opened');
    case 'ignoresThreat':
    case 'allowsAttack':
    case 'losesCastling':
      return line.length > 0 ? [movesSpan(line)] : [];
    case 'losesTime':
    case 'allowsTempo':
      return told(`${isDeveloping(ply) ? 'develops and ' : ''}drives away ${pieceWords(targets[0])}`);
    case 'goesBack':
      return told(`brings the ${ROLE_NAMES[actor.role]} straight back`);
    case 'movesAgain':
      return told(
        `moves the ${ROLE_NAMES[actor.role]} again, to a square that it could have reached at once`,
      );
    case 'helpfulTrade':
    case 'allowsPreventable':
    case 'allowsBlow':
      return told(
        meritsWords(fault.ideas),
        fault.ideas.some((idea) => 'other' in idea) ? line.slice(0, line.indexOf(ply) + 1) : line,
      );
    case 'givesUpBishopPair':
      return rich`after ${movesSpan(line)} only ${colourName(ply.before.colourToMove)} has two bishops`;
    case 'doubledPawns':
      return rich`${movesSpan(line)} doubles them on the ${fileName(targets[0])}`;
    case 'allowsBreak':
      return told(`strikes at ${pieceWords(targets[0])}`);
    case 'givesUpCentre':
      return told('takes space there');
    case 'developsNothing':
    case 'samePieceAgain':
      return [`${piecesAtHome(targets)} still at home`];
    case 'givesUpInitiative':
      return narration(
        line,
        fault.ideas.map((idea) => ({ ply: idea.ply, words: ` ${ideaWords(idea)}` })),
      );
    default:
      return [];
  }
}
