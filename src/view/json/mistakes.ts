import { makeSquare } from '../../chess/square.js';
import type { Reason } from '../../coach/explain/reason.js';
import type { PlacedPiece, Tactic } from '../../coach/explain/tactics.js';
import type { Advice } from '../../coach/findings/advice.js';
import { type AnyTheme, findingId, ofKind } from '../../coach/findings/finding.js';
import type { MistakesReport } from '../../coach/findings/findings.js';
import type { Gambit } from '../../coach/findings/gambits.js';
import type { RepeatedMistake } from '../../coach/findings/positions.js';
import { lossOf } from '../../coach/judge.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import { round } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { ROLE_NAMES, reasonText } from '../mistakeWords.js';
import { plainText } from '../plain.js';
import { accuracyJson, countsJson, gameRefJson, lineResultsJson, resultsJson, sansOf } from './shared.js';

function pieceJson({ role, square }: PlacedPiece): object {
  return { role: ROLE_NAMES[role], square: makeSquare(square) };
}

function tacticJson(tactic: Tactic): object {
  switch (tactic.kind) {
    case 'undefended':
      return { kind: 'undefended', men: [pieceJson(tactic.piece)] };
    case 'fork':
      return { kind: 'fork', ply: tactic.by.index, men: tactic.pieces.map(pieceJson) };
    case 'pin':
      return { kind: 'pin', ply: tactic.after.index, men: [tactic.piece, tactic.to].map(pieceJson) };
  }
}

function reasonJson(reason: Reason): object {
  const material = 'won' in reason && {
    won: reason.won.map((role) => ROLE_NAMES[role]),
    given: reason.given.map((role) => ROLE_NAMES[role]),
    tactic: reason.tactic && tacticJson(reason.tactic),
  };
  return {
    kind: reason.kind,
    ply: reason.proof[0].index,
    line: sansOf(reason.proof),
    wasThreatened: 'wasThreatened' in reason ? reason.wasThreatened : undefined,
    ...material,
  };
}

export function mistakeJson(mistake: Mistake): object {
  const { line, played, better, judgement, reason, engineLines } = mistake;
  return {
    colour: played.before.colourToMove,
    moves: sansOf(line),
    played: played.san,
    better: better.san,
    verdict: judgement.verdict,
    loss: round(lossOf(judgement), 3),
    reason: reason && reasonJson(reason),
    why: plainText(reasonText(mistake)),
    playedLine: sansOf(engineLines.played),
    betterLine: sansOf(engineLines.better),
  };
}

function positionJson(finding: Advice<RepeatedMistake>): object {
  const { mistakes, times, reached, cost, games } = finding;
  return {
    id: findingId(finding),
    ...mistakeJson(mistakes[0]),
    times,
    reached,
    cost,
    games: games.map(gameRefJson),
  };
}

function particularsJson(theme: Advice<AnyTheme>): object {
  if (theme.kind === 'pattern') return { shape: theme.shape, opponentTimes: theme.opponentTimes };
  const opening = { colour: theme.colour, moves: sansOf(theme.line), reached: theme.openingGames };
  switch (theme.kind) {
    case 'missedMove':
      return { ...opening, better: theme.san, shape: theme.commonShape?.what, after: theme.cue?.what };
    case 'wrongMove':
      return { ...opening, played: theme.san, playedTimes: theme.playedGames, reply: theme.reply?.what };
    case 'unpunished':
      return { ...opening, offer: theme.offer, better: theme.san, offeredTimes: theme.offeredGames };
  }
}

function themeJson(theme: Advice<AnyTheme>): object {
  const examples = theme.mistakes.map((mistake) => ({
    ...mistakeJson(mistake),
    game: gameRefJson(mistake.game),
  }));
  return { id: findingId(theme), ...particularsJson(theme), times: theme.times, cost: theme.cost, examples };
}

function gambitJson(gambit: Advice<Gambit>): object {
  const { name, colour, line, judgement, mistakes, results } = gambit;
  const mistake = mistakes.at(0);
  return {
    id: findingId(gambit),
    name,
    colour,
    moves: sansOf(line.slice(0, -1)),
    played: line[line.length - 1].san,
    verdict: judgement.verdict,
    loss: round(lossOf(judgement), 3),
    ...(mistake && mistakeJson(mistake)),
    times: results.games,
    ...resultsJson(results),
  };
}

export function mistakesJson(report: MistakesReport): object {
  const all = rankBy([...report.findings, ...report.repeated()], ({ cost }) => cost);
  return {
    player: report.player,
    games: { ...countsJson(report.games), scanned: report.scannedGames },
    positions: ofKind(all, 'position').map(positionJson),
    themes: ofKind(all, 'missedMove').map(themeJson),
    wrongMoves: ofKind(all, 'wrongMove').map(themeJson),
    unpunished: ofKind(all, 'unpunished').map(themeJson),
    patterns: ofKind(all, 'pattern').map(themeJson),
    gambits: ofKind(all, 'gambit').map(gambitJson),
    order: report.findings.map(findingId),
    lines: report.lines().map(lineResultsJson),
    accuracy: accuracyJson(report.accuracy()),
    engine: report.engine,
  };
}
