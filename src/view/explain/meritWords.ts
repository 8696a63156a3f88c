import { bearersOn } from '../../chess/attacks.js';
import { capturedRole, materialLead, materialOf, pawnValue } from '../../chess/material.js';
import { origin, target } from '../../chess/move.js';
import { numberedLine, numberedMove } from '../../chess/notation.js';
import { BISHOP, KNIGHT, PAWN } from '../../chess/piece.js';
import { CENTRE } from '../../chess/placement.js';
import { isCapture, isPawnMove, isPromotion, movedPiece } from '../../chess/ply.js';
import { makeSquare } from '../../chess/square.js';
import type { Merit } from '../../coach/explain/explain.js';
import type { Idea } from '../../coach/explain/ideas/index.js';
import type { Threat } from '../../coach/explain/threats.js';
import type { Win } from '../../coach/explain/win.js';
import { colourName, listed } from '../words.js';
import {
  fileName,
  pieceWords,
  ROLE_NAMES,
  rolesWords,
  squareName,
  tradeWords,
  unnumbered,
} from './pieceWords.js';

const ORDINALS = ['', '', 'second', 'third', 'fourth'];

/** `Nxe5`, or `a fork by Nc7+`. */
export function threatWords({ kind, ply }: Threat): string {
  if (kind === 'mate') return `mate on ${makeSquare(target(ply.move))}`;
  return kind === 'fork' ? `a fork by ${unnumbered(ply)}` : unnumbered(ply);
}

/** What follows the move as its subject: `develops the knight`. */
export function ideaWords(idea: Idea): string {
  const { ply, targets } = idea;
  const moved = movedPiece(ply);
  const piece = `the ${ROLE_NAMES[moved.role]}`;
  const [first, second] = targets.map(pieceWords);
  const squares = targets.map(squareName);
  const opponents = `${colourName(ply.after.colourToMove)}'s`;
  const leftFile = fileName({ ...moved, square: origin(ply.move) });
  switch (idea.kind) {
    case 'forkTrick':
      return `is the fork trick: ${numberedLine(idea.proof.slice(1))} forks ${first} and ${second}, and wins the piece back`;
    case 'takesBack':
      return 'takes back';
    case 'takesCentralisingQueen':
      return 'takes back, with the queen in the centre and no knight to chase her';
    case 'takesTowardsCentre':
      return 'takes back towards the centre';
    case 'takesOpeningFile':
      return `takes back, opening the ${leftFile}`;
    case 'winsBack':
      return `wins back ${targets[0].role === PAWN ? 'a pawn' : 'material'}`;
    case 'takesPawn':
      return `takes ${first}`;
    case 'displacesKing':
      return isCapture(idea.proof[1])
        ? `draws the king to ${squareName(moved)}, so that it cannot castle`
        : `makes ${opponents} king move, so that it cannot castle`;
    case 'doublesPawns':
      return `doubles ${opponents} pawns on the ${fileName(targets[0])}`;
    case 'isolatesPawn':
      return `isolates ${opponents} pawn on ${squares[0]}`;
    case 'preparesTempo':
      return `draws the ${ROLE_NAMES[targets[0].role]} to ${squares[0]}, where ${numberedMove(idea.other)} gains time by attacking it`;
    case 'tradesQueens':
      return 'trades queens';
    case 'tradesCentrePawn':
      return 'trades a wing pawn for a centre pawn';
    case 'opensFile':
      return `opens the ${leftFile}`;
    case 'winsBishopPair':
      return 'wins the bishop pair';
    case 'tradesActivePiece':
      return `trades off the active ${ROLE_NAMES[targets[0].role]} on ${squares[0]}`;
    case 'tradesAttackedPiece':
      return `trades the attacked ${ROLE_NAMES[moved.role]} without losing time`;
    case 'tradesDefender':
      return `trades off a defender of ${squares[1]}`;
    case 'castles':
      return 'tucks the king away and brings a rook into play';
    case 'blocksCheck':
      return 'blocks the check';
    case 'escapes':
      return `moves the attacked ${ROLE_NAMES[moved.role]} to safety`;
    case 'defends':
      return `defends ${first}`;
    case 'stopsThreat':
      return idea.threat.kind === 'capture'
        ? `meets the threat of ${threatWords(idea.threat)}`
        : `stops ${idea.threat.kind === 'mate' ? 'the ' : ''}${threatWords(idea.threat)}`;
    case 'centreBreak':
      return CENTRE.includes(targets[0].square)
        ? `strikes at the centre pawn on ${squares[0]}`
        : `claims the centre, challenging ${first}`;
    case 'flankBreak':
      return `challenges ${first}`;
    case 'takesCentre':
      return 'takes the centre with a pawn';
    case 'gainsSpace':
      return 'gains space';
    case 'develops':
      return `develops ${piece}${ply.after.inCheck ? ' with check' : ''}`;
    case 'fianchetto':
      return 'develops the bishop to the long diagonal';
    case 'bishopBeforePawn':
      return `gets the bishop out before a pawn on ${squares[0]} shuts it in`;
    case 'pins':
      return `pins ${first} to ${second}`;
    case 'forks':
      return `${targets[1].role === PAWN ? 'attacks both' : 'forks'} ${first} and ${second}`;
    case 'eyesPawn':
      return `eyes ${squares[0]}`;
    case 'keepsPin':
      return `keeps ${first} pinned`;
    case 'gainsTime':
      return isPawnMove(ply) && idea.actor.square === moved.square
        ? `drives away ${first}`
        : `gains time by attacking ${first}`;
    case 'chases':
      return `attacks ${first}`;
    case 'threatens':
      return idea.threat.kind === 'capture' ? `attacks ${first}` : `threatens ${threatWords(idea.threat)}`;
    case 'huntsBishop':
      return `goes after ${first}, to win the bishop pair`;
    case 'stopsCastling':
      return `stops short castling by covering ${squares[0]}`;
    case 'unpins':
      return `breaks the pin on ${first}`;
    case 'outpost':
      return 'posts the knight where no pawn can attack it';
    case 'centralises':
      return 'centralises the knight';
    case 'rookToOpenFile':
      return `takes the open ${fileName(moved)}`;
    case 'rookToHalfOpenFile':
      return `takes the half-open ${fileName(moved)}`;
    case 'rookToCentre':
      return 'brings the rook to the centre';
    case 'preparesBreak':
      return `prepares ${unnumbered(idea.other)}`;
    case 'freesBishop':
      return `frees ${first}`;
    case 'preparesFianchetto':
      return 'prepares to put the bishop on the long diagonal';
    case 'stopsBreak':
    case 'restrains':
      return `holds back ${opponents} push to ${squares[0]}`;
    case 'stopsPin':
      return `stops a pin by ${unnumbered(idea.other)}`;
    case 'stopsJump':
      return `keeps ${opponents} knight out of ${squares[0]}`;
    case 'attacksDefender':
      return `attacks the knight that defends ${squares[1]}`;
    case 'aimsAtKing':
      return `aims at ${squares[0]}, beside the king`;
    case 'preparesCastling':
      return 'prepares to castle';
    case 'supportsCentre':
      return `supports the centre pawn on ${squares[0]}`;
    case 'pressesCentre': {
      const ordinal = ORDINALS[bearersOn(ply.after, targets[0].square, ply.before.turn).length];
      return ordinal
        ? `adds a ${ordinal} attacker against ${first}`
        : `presses on the centre pawn on ${squares[0]}`;
    }
    case 'controlsCentre':
      return `controls the centre ${squares.length > 1 ? 'squares' : 'square'} ${listed(squares)}`;
    case 'reroutes':
      return `heads for ${squares[0]}`;
    case 'connectsRooks':
      return 'connects the rooks';
  }
}

/** Where a knight and a bishop have been swapped on the way, naming one would contradict the line. */
export function winWords(win: Win<string>): string {
  const { won, given, proof, ply, isLeast } = win;
  const captured = proof
    .filter(({ before }) => before.turn === ply.before.turn)
    .map(({ before, move }) => capturedRole(before, move));
  const isEither =
    won.length === 1 &&
    pawnValue(won[0]) === pawnValue(KNIGHT) &&
    captured.includes(KNIGHT) &&
    captured.includes(BISHOP);
  if (proof.some(isPromotion)) return tradeWords(win);
  const words = isEither ? `a piece${given.length > 0 ? ` for ${rolesWords(given)}` : ''}` : tradeWords(win);
  return isLeast ? `at least ${words}` : words;
}

/** `a pawn`, or `back a pawn` where the winner was as much down. */
export function gainWords(win: Win<string>): string {
  const lead = materialLead(win.proof[0].before, win.ply.before.colourToMove);
  return `${lead + materialOf(win.won) - materialOf(win.given) <= 0 ? 'back ' : ''}${winWords(win)}`;
}

export function meritWords(merit: Merit): string {
  if (merit.kind === 'mates') return merit.proof.length > 1 ? 'forces mate' : 'is mate';
  return 'won' in merit ? `wins ${gainWords(merit)}` : ideaWords(merit);
}

/** `defends the pawn on e5 and develops the knight`. */
export function meritsWords(merits: readonly Merit[]): string {
  const phrases = merits.map(meritWords);
  return phrases.join(phrases.some((phrase) => /,| and | before /.test(phrase)) ? ', and ' : ' and ');
}
