import { opposite } from '../chess/colour.js';
import { isSacrifice } from '../chess/exchange.js';
import { hasLegalMove } from '../chess/legalMoves.js';
import { numberedMove } from '../chess/notation.js';
import type { BrowserView, MoveRow } from '../coach/explorer/browser.js';
import type { PointsScored } from '../coach/explorer/records.js';
import { isError } from '../coach/judge.js';
import { itText } from './explain/why.js';
import { MIN_PERCENT_GAMES, moveSpan, movesSpan } from './lineWords.js';
import { code, type RichText, rich, strong } from './reply.js';
import { colourName, counted, peersName, percent, shortened } from './words.js';

const NAME_LENGTH = 20;

/** `58% in 21 games`, or `2½ from 4 games`. */
function scoreWords({ games, points }: PointsScored): string {
  return games >= MIN_PERCENT_GAMES
    ? `${percent(points / games)} in ${counted(games, 'game')}`
    : `${String(points).replace(/^0?(\d*)\.5$/, '$1½')} from ${counted(games, 'game')}`;
}

function shareWords(group: string, share: number | undefined): string[] {
  return share === undefined ? [] : [`${group} ${share < 0.005 ? '<1%' : percent(share)}`];
}

/** One short row, and below it one for each player who has had the move. */
export function rowParagraphs({ opponent: against }: BrowserView, row: MoveRow): RichText[] {
  const { ply, strongShare, peerShare, own, opponent, inBook } = row;
  const parts = [
    ...shareWords('strong', strongShare),
    ...shareWords('peers', peerShare),
    ...(inBook ? [inBook.isOff ? 'book (off)' : 'your book'] : []),
  ];
  return [
    rich`${strong(numberedMove(ply))}${parts.length > 0 ? ' ' : ''}${parts.join(' · ')}`,
    ...(opponent && against
      ? [rich`↳ ${shortened(against.name, NAME_LENGTH)}: ${scoreWords(opponent)}`]
      : []),
    ...(own ? [rich`↳ You: ${scoreWords(own)}`] : []),
  ];
}

/** The moves so far, and what the last one does. */
export function pathParagraphs({ place: { path }, last }: BrowserView): RichText[] {
  if (!last) return [];
  const { ply, judgement, merits } = last;
  const verdict = judgement.verdict === 'mistake' ? 'a mistake' : 'dubious';
  const moves = [movesSpan(path.plies)];
  if (judgement.verdict === 'dubious' && isSacrifice(ply.before, ply.move))
    return [moves, rich`${moveSpan(ply)} is a sacrifice, which a short search doubts.`];
  if (isError(judgement)) return [moves, rich`Stockfish calls ${moveSpan(ply)} ${verdict}.`];
  const mover = colourName(ply.before.colourToMove);
  return merits.length > 0 ? [moves, rich`${mover} played ${moveSpan(ply)}.${itText(merits)}`] : [moves];
}

export function recordParagraphs({ place: { colour }, viewer, opponent }: BrowserView): RichText[] {
  const paragraphs: RichText[] = [];
  if (opponent) {
    const { name, record } = opponent;
    const side = colourName(opposite(colour));
    if (!record) paragraphs.push(rich`I no longer have ${name}'s games, so ask for ${code('/prep')} again.`);
    else if (record.games === 0) paragraphs.push(rich`None of ${name}'s games as ${side} gets here.`);
    else
      paragraphs.push(
        rich`${name} as ${side}: ${scoreWords(record)}${record.byMove.size > 0 ? '' : ', ending here'}.`,
      );
  }
  if (viewer && viewer.record.games > 0)
    paragraphs.push(rich`Your record as ${colourName(colour)}: ${scoreWords(viewer.record)}.`);
  return paragraphs;
}

/** What stands above the rows, or in their place. */
export function turnText({ board, rows }: BrowserView): RichText {
  const mover = colourName(board.colourToMove);
  if (!hasLegalMove(board)) return [strong(board.inCheck ? `${mover} is checkmated.` : 'Stalemate.')];
  return rows.length > 0
    ? rich`${mover} to move:`
    : rich`${mover} to move. I have no games from here, so type a move.`;
}

export function browserFooter({ viewer, peers, rows }: BrowserView): string {
  const hasShares = rows.some(({ strongShare, peerShare }) => (strongShare ?? peerShare) !== undefined);
  return [
    ...(hasShares ? ['Strong and peers: how often they play it.'] : []),
    ...(peers ? [`Peers are ${peersName(peers)}.`] : []),
    ...(viewer ? [] : ['Tap to go on in private, with your own games and book.']),
    ...(viewer?.hasGames === false ? ['Use /link to see your own games here.'] : []),
  ].join(' ');
}
