import type { PlacedPiece } from '../../chess/attacks.js';
import type { Ply } from '../../chess/line.js';
import { origin, target } from '../../chess/move.js';
import type { Fault } from '../../coach/explain/explain.js';
import type { Tactic } from '../../coach/explain/tactics/index.js';
import type { Advice } from '../../coach/findings/advice.js';
import { type AnyTheme, findingId, ofKind } from '../../coach/findings/finding.js';
import type { MistakesReport } from '../../coach/findings/findings.js';
import type { Gambit } from '../../coach/findings/gambits.js';
import type { RepeatedMistake } from '../../coach/findings/positions.js';
import { lossOf } from '../../coach/judge.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import { round } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { ROLE_NAMES } from '../explain/pieceWords.js';
import { whyText } from '../explain/why.js';
import { plainText } from '../plain.js';
import { skillsJson } from './exercises.js';
import { claimJson, pieceJson } from './explain.js';
import { accuracyJson, countsJson, gameRefJson, lineResultsJson, resultsJson, sansOf } from './shared.js';

/** The kinds that `reason` has always had, so that no script meets another there. `claims` has them all. */
const REASON_KINDS: readonly Fault['kind'][] = [
  'allowsMate',
  'missesMate',
  'losesMaterial',
  'missesMaterial',
  'missesRecapture',
  'losesCastling',
];

function tacticJson({ kind, ply, targets }: Tactic): object | undefined {
  if (kind === 'loosePiece') return { kind: 'undefended', men: targets.map(pieceJson) };
  return kind === 'fork' || kind === 'pin'
    ? { kind, ply: ply.index, men: targets.map(pieceJson) }
    : undefined;
}

/** In `reason`, a pin has always won the pinned piece, and a fork a target by the piece that forks. */
function winsItsTarget({ kind, ply, targets }: Tactic, proof: readonly Ply[]): boolean {
  const takes = ({ index, move }: Ply, { square }: PlacedPiece): boolean =>
    index > ply.index && (index - ply.index) % 2 === 0 && target(move) === square;
  if (kind === 'pin') return proof.some((later) => takes(later, targets[0]));
  return (
    kind !== 'fork' ||
    proof.some(
      (later) => origin(later.move) === target(ply.move) && targets.some((each) => takes(later, each)),
    )
  );
}

function reasonJson(fault: Fault): object {
  const { kind, proof } = fault;
  const material = 'won' in fault &&
    kind.endsWith('Material') && {
      won: fault.won.map((role) => ROLE_NAMES[role]),
      given: fault.given.map((role) => ROLE_NAMES[role]),
      tactic: fault.tactics
        .filter((tactic) => winsItsTarget(tactic, proof))
        .map(tacticJson)
        .find(Boolean),
    };
  const isAllowed = fault.kind === 'allowsMate' || fault.kind === 'losesMaterial';
  return {
    kind,
    ply: proof[0].index,
    line: sansOf(proof),
    wasThreatened: isAllowed ? fault.threat !== undefined : undefined,
    ...material,
  };
}

export function mistakeJson(mistake: Mistake): object {
  const { line, played, better, judgement, engineLines } = mistake;
  const { faults, merits, cost } = mistake.explanation();
  const reason = faults.find(({ kind }) => REASON_KINDS.includes(kind));
  return {
    colour: played.before.colourToMove,
    moves: sansOf(line),
    played: played.san,
    better: better.san,
    verdict: judgement.verdict,
    loss: round(lossOf(judgement), 3),
    reason: reason && reasonJson(reason),
    claims: faults.map(claimJson),
    betterClaims: merits.map(claimJson),
    betterCost: cost && claimJson(cost),
    why: plainText(whyText(mistake)),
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
  const opening = {
    colour: theme.colour,
    moves: sansOf(theme.line),
    reached: theme.openingGames,
    skill: theme.commonSkill?.what,
  };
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
    skills: skillsJson(report.skills),
    gambits: ofKind(all, 'gambit').map(gambitJson),
    order: report.findings.map(findingId),
    lines: report.lines().map(lineResultsJson),
    accuracy: accuracyJson(report.accuracy()),
    engine: report.engine,
  };
}
