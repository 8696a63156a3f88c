import type { Board } from '../../../chess/board.js';
import { movesOf } from '../../../chess/line.js';
import { sum } from '../../../stats/describe.js';
import { briefOf, costedIn, mistakesIn } from '../../findings/brief.js';
import { findingId } from '../../findings/finding.js';
import { type MistakesReport, mistakesReport, worthOf } from '../../findings/findings.js';
import { costOf, countedLoss } from '../../findings/history.js';
import { isKnown, isWorthKeeping, lossOf } from '../../judge.js';
import type { Advice, CoachedPlayer } from '../../player/coachedPlayer.js';
import type { Book } from '../../repertoire/book/book.js';
import { bookReport } from '../../repertoire/book/coverage.js';
import { suggestReport } from '../../suggest/suggest.js';
import type { Suggestion } from '../../suggest/suggestion.js';
import { type Card, withoutBoards } from '../deck.js';
import type { LearningTask, Valued } from './task.js';

type Tasks = Advice & { readonly found: readonly Valued<LearningTask>[] };

/** The winning chance that a club player gives up in a position that they have not prepared. */
const UNPREPARED_LOSS = 0.025;
/** Visits with that loss, added to the real ones. */
const PRIOR_VISITS = 2;
/** How often a move that is new to a player is taken up. */
const UPTAKE = 0.3;

function taskOn(
  { graphs }: CoachedPlayer,
  source: LearningTask['source'],
  cards: readonly Card[],
): LearningTask {
  const [{ line, answer }] = cards;
  const reached = graphs[answer.before.colourToMove].at(answer.before)?.sources.length ?? 0;
  return {
    kind: 'learn',
    source,
    moves: movesOf([...line, answer]),
    cards: cards.map(withoutBoards),
    reached,
  };
}

/** What the player's own moves there give up a visit. */
function lossAt({ graphs, judge }: CoachedPlayer, board: Board): number {
  const losses = (graphs[board.colourToMove].at(board)?.choices ?? []).flatMap(({ move, sources }) => {
    const judgement = judge.judge(board, move);
    if (isWorthKeeping(judgement)) return sources.map(() => 0);
    return sources.map(() => (isKnown(judgement) ? countedLoss(lossOf(judgement)) : UNPREPARED_LOSS));
  });
  return (sum(losses) + PRIOR_VISITS * UNPREPARED_LOSS) / (losses.length + PRIOR_VISITS);
}

/** `chance` is that of the position, in a game with its colour. */
function worthAt(player: CoachedPlayer, board: Board, chance: number): number {
  const colourShare = player.graphs[board.colourToMove].sources.length / player.sample.played.length;
  return costOf(colourShare * chance * lossAt(player, board));
}

export function mistakeTasks(
  player: CoachedPlayer,
  report: MistakesReport = mistakesReport(player, undefined),
): Tasks {
  const found = costedIn(report).map((finding) => {
    const cards = mistakesIn(finding).map(({ line, better }) => ({ line, answer: better }));
    const task = {
      ...taskOn(player, 'mistake', cards),
      finding: { ...briefOf(finding), id: findingId(finding) },
    };
    return { task, worth: worthOf(finding) };
  });
  return { found, unjudged: report.unjudged };
}

export function gapTasks(player: CoachedPlayer, book: Book): Tasks {
  const { gaps, unjudged } = bookReport(player, book);
  const found = gaps.flatMap(({ line, answer, chance }) =>
    answer
      ? { task: taskOn(player, 'gap', [{ line, answer }]), worth: worthAt(player, answer.before, chance) }
      : [],
  );
  return { found, unjudged };
}

export function suggestionTasks(player: CoachedPlayer): Tasks {
  const { suggestions, unjudged } = suggestReport(player);
  const valued = ({ line, branchPly, reach }: Suggestion): Valued<LearningTask> => ({
    task: taskOn(player, 'suggestion', [{ line: line.slice(0, branchPly), answer: line[branchPly] }]),
    worth: UPTAKE * worthAt(player, line[branchPly].before, reach),
  });
  // A starter repertoire also names moves that the player makes already.
  const unfamiliar = suggestions.filter(({ triedGames, reachGames }) => 2 * triedGames <= reachGames);
  return { found: unfamiliar.map(valued), unjudged };
}
