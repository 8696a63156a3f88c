import { Chess } from 'chess.js';
import { sum } from '../../src/stats/describe.js';

const LETTERS = { pawn: 'p', knight: 'n', bishop: 'b', rook: 'r', queen: 'q', king: 'k' };
const VALUES = { p: 1, n: 3, b: 3, r: 5, q: 9 };
const other = (side) => (side === 'w' ? 'b' : 'w');

function after(sans) {
  const chess = new Chess();
  for (const san of sans) chess.move(san);
  return chess;
}

function lead(chess, side) {
  const men = chess.board().flat().filter(Boolean);
  return sum(men.map(({ type, color }) => (VALUES[type] ?? 0) * (color === side ? 1 : -1)));
}

const stands = (chess, { role, square }, side) =>
  chess.get(square)?.type === LETTERS[role] && chess.get(square).color === side;

function tacticHolds({ kind, ply, men }, sans, start, winner) {
  const loser = other(winner);
  const captures = after(sans)
    .history({ verbose: true })
    .slice(start)
    .filter(({ color, captured }) => color === winner && captured);
  if (kind === 'undefended') {
    const capture = captures.find(({ to }) => to === men[0].square);
    const before = new Chess(capture.before);
    return stands(before, men[0], loser) && !before.isAttacked(capture.to, loser);
  }
  const chess = after(sans.slice(0, ply + 1));
  if (!men.every((man) => stands(chess, man, loser))) return false;
  if (kind === 'fork') {
    const { to } = chess.history({ verbose: true }).at(-1);
    const isTaken = captures.some((each) => each.from === to && men.some(({ square }) => square === each.to));
    return (
      men.length >= 2 && isTaken && men.every(({ square }) => chess.attackers(square, winner).includes(to))
    );
  }
  const [pinned, shielded] = men;
  const attackers = chess.attackers(shielded.square, winner).length;
  chess.remove(pinned.square);
  return (
    chess.attackers(shielded.square, winner).length > attackers &&
    captures.some(({ to }) => to === pinned.square)
  );
}

function threatHolds(moves, sans) {
  const reply = after(sans.slice(0, moves.length + 2))
    .history({ verbose: true })
    .at(-1);
  const [placement, turn, castling] = after(moves).fen().split(' ');
  const passed = new Chess(`${placement} ${other(turn)} ${castling} - 0 1`);
  const threat = passed.move({ from: reply.from, to: reply.to });
  return passed.isCheckmate() || (threat.captured !== undefined && threat.captured === reply.captured);
}

/** Replays a mistake's reason, as `--json` has it, with chess.js. Returns what does not hold, if anything. */
export function faultInReason({ colour, moves, playedLine, betterLine, reason }) {
  const { kind, ply, line, won, given, tactic, wasThreatened } = reason;
  const side = colour[0];
  const isMissed = kind.startsWith('misses');
  const whole = [...moves, ...(isMissed ? betterLine : playedLine)];
  const sans = whole.slice(0, ply + line.length);
  if (`${sans.slice(ply)}` !== `${line}`) return "it is not the engine's line";
  const end = after(sans);
  const winner = isMissed ? side : other(side);
  if (wasThreatened && !threatHolds(moves, sans)) return 'there was no threat';
  if (kind.endsWith('Mate')) return end.isCheckmate() && end.turn() !== winner ? undefined : 'no mate';
  if (kind === 'losesCastling') {
    const mayCastle = (chess) => Object.values(chess.getCastlingRights(side)).includes(true);
    const hasCastled = line.some((san, i) => i % 2 === 0 && san.startsWith('O-O'));
    return mayCastle(after(moves)) && !mayCastle(end) && !hasCastled ? undefined : 'castling is not lost';
  }
  if (kind === 'missesRecapture') {
    const [taken, back] = end.history({ verbose: true }).slice(-2);
    return taken.captured && back.captured && taken.to === back.to ? undefined : 'no recapture';
  }
  const worth = (roles) => sum(roles.map((role) => VALUES[LETTERS[role]]));
  const gain = lead(end, winner) - lead(after(sans.slice(0, ply)), winner);
  if (gain <= 0 || gain !== worth(won) - worth(given)) return `the line wins ${gain}`;
  if (whole.length === sans.length) return 'the exchange is not over';
  // What follows may be a trade, of queens for one, which must then leave the gain as it is.
  const quiet = whole.findIndex((san, i) => i >= sans.length && !san.includes('x'));
  const kept = lead(after(quiet < 0 ? whole : whole.slice(0, quiet)), winner) - lead(end, winner);
  if (sans.length % 2 === (winner === 'w' ? 1 : 0) && kept < 0) return 'the exchange is not over';
  return !tactic || tacticHolds(tactic, sans, ply, winner) ? undefined : `no ${tactic.kind}`;
}
