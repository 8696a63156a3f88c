import { type Command, InvalidArgumentError } from 'commander';
import type { Board } from '../chess/board.js';
import { boardAfter } from '../chess/fen.js';
import { countGames, type PerftCounts } from '../chess/perft.js';
import { estimateGames, type PerftEstimate } from '../chess/perftEstimate.js';
import { readFen } from '../chess/typedFen.js';
import { seededRandom } from '../stats/random.js';
import { countsJson, estimatesJson } from '../view/json/perft.js';
import { positiveInteger } from './options.js';
import { note, print } from './output.js';

interface Options {
  readonly fen?: Board;
  readonly estimate?: boolean;
  readonly seed: number;
  readonly json?: boolean;
}

/** Even at 100 moves a ply, the count stays within a double. */
const MAX_DEPTH = 150;
/** An exact count goes at some 10 million games a second. */
const SLOW_NODES = 1e9;

const LABELS: Record<keyof PerftCounts, string> = {
  nodes: 'Games',
  captures: 'Ending in a capture',
  enPassant: '  en passant',
  castles: 'Ending in castling',
  promotions: 'Ending in a promotion',
  checks: 'Ending in check or mate',
  directChecks: '  direct',
  discoveredChecks: '  discovered',
  doubleChecks: '  double',
  directAndDiscoveredChecks: '    direct and discovered',
  doubleDiscoveredChecks: '    both discovered',
  checkmates: 'Ending in mate',
};

function depthArgument(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > MAX_DEPTH)
    throw new InvalidArgumentError(`Give a number of plies from 0 to ${MAX_DEPTH}.`);
  return Number(text);
}

function fenOption(text: string): Board {
  const board = readFen(text);
  if (typeof board === 'string') throw new InvalidArgumentError(`It is no legal position: ${board}.`);
  return board;
}

function estimateRow({ ply, nodes, standardError, ratio }: PerftEstimate): string {
  const figure = nodes < 1e12 ? nodes.toLocaleString('en') : nodes.toExponential(3);
  const error = `${((100 * standardError) / (nodes || 1)).toFixed(2)}%`;
  return `${String(ply).padStart(3)} ${figure.padStart(16)} ${error.padStart(15)} ${(ratio?.toFixed(2) ?? '-').padStart(7)}`;
}

async function perft(depth: number, { fen = boardAfter(), estimate, seed, json }: Options): Promise<void> {
  if (estimate) {
    const plies = estimateGames(fen, depth, seededRandom(seed));
    const table = ['Ply            Games  Standard error   Ratio', ...plies.map(estimateRow)];
    return print(json ? [JSON.stringify(estimatesJson(plies))] : table);
  }
  const rough = estimateGames(fen, depth, seededRandom(seed), { runs: 2, width: 100 }).at(-1)?.nodes ?? 1;
  if (rough > SLOW_NODES)
    note(`There are about ${rough.toExponential(0)} games to count; --estimate takes seconds.`);
  const counts = countGames(fen, depth);
  const rows = Object.entries(LABELS).map(
    ([key, label]) => label.padEnd(26) + counts[key as keyof PerftCounts].toLocaleString('en').padStart(16),
  );
  return print(json ? [JSON.stringify(countsJson(counts))] : rows);
}

export function addCommands(program: Command): void {
  program
    .command('perft')
    .description('Count the chess games of a given length, with their captures, checks and mates')
    .argument('<depth>', 'in plies', depthArgument)
    .option('--fen <fen>', 'start from this position', fenOption)
    .option('--estimate', 'prune at random instead, and give a standard error')
    .option('--seed <n>', 'for the pruning', positiveInteger, 1)
    .option('--json', 'print JSON')
    .action(perft);
}
