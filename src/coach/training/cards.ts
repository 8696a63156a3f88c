import { type Colour, moverAt } from '../../chess/colour.js';
import { endOf, type Line, nextPly, pliesBy } from '../../chess/line.js';
import { costedIn, mistakesIn } from '../findings/brief.js';
import { type MistakesReport, mistakesReport } from '../findings/findings.js';
import { gapsOf } from '../findings/gaps.js';
import { type Leak, leaksOf } from '../findings/leaks.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import { MIN_REPORT_GAMES } from '../player/sample.js';
import type { Card, CardSource, Drill } from './deck.js';
import type { LineToLearn } from './goal.js';

export interface Cards extends Advice {
  readonly bySource: Record<
    Exclude<CardSource, 'homework' | 'book' | 'lesson' | 'prep' | 'week'>,
    readonly Card[]
  >;
}

function cardAfter({ judge }: CoachedPlayer, line: Line): Card[] {
  const answer = judge.answerAfter(line);
  return answer ? [{ line, answer }] : [];
}

/** After a move of the player's: the answers to the likely replies, or to the likeliest few. */
function followUps(player: CoachedPlayer, line: Line, count?: number): Card[] {
  return player.popular
    .likelyReplies(endOf(line))
    .slice(0, count)
    .flatMap(({ move }) => cardAfter(player, [...line, nextPly(line, move)]));
}

function ownMoves({ colour, line, branchPly }: LineToLearn): Card[] {
  return pliesBy(colour, line.slice(branchPly)).map((answer) => ({
    line: line.slice(0, answer.index),
    answer,
  }));
}

/** The goal's own moves, and two moves beyond its end. */
function goalCards(player: CoachedPlayer, goal: LineToLearn): Card[] {
  const beyond = followUps(player, goal.line).flatMap((card) => [
    card,
    ...followUps(player, [...card.line, card.answer], 1),
  ]);
  return [...ownMoves(goal), ...beyond];
}

/** The leak's goal. If that mends no move, how the line goes on from there too. */
function leakCards(player: CoachedPlayer, { goal, departure }: Leak): Card[] {
  if (!goal) return [];
  return [...ownMoves(goal), ...(departure ? [] : followUps(player, goal.line, 1))];
}

/** A weak position that has been practised stays while the player's games come near it, though they no longer single it out. */
function practisedCards(player: CoachedPlayer, deck: readonly Drill[], source: CardSource): Card[] {
  const isNear = (colour: Colour, line: Line): boolean =>
    player.graphs[colour].at(endOf(line.slice(0, -1))) !== undefined;
  return deck
    .filter(
      (drill) =>
        drill.source === source && drill.answers > 0 && isNear(moverAt(drill.line.length), drill.line),
    )
    .flatMap(({ line }) => cardAfter(player, line));
}

/** Those that are confirmed already. */
function mistakeCards(player: CoachedPlayer, mistakes?: MistakesReport): Card[] {
  if (player.sample.played.length < MIN_REPORT_GAMES) return [];
  return costedIn(mistakes ?? mistakesReport(player, undefined))
    .flatMap(mistakesIn)
    .map(({ line, better }) => ({ line, answer: better }));
}

/** What each source has for the player now. `deck` is what they had. */
export function cardsFor(
  player: CoachedPlayer,
  goal: LineToLearn | undefined,
  deck: readonly Drill[],
  mistakes?: MistakesReport,
): Cards {
  const leaks = leaksOf(player);
  const gaps = gapsOf(player);
  const bySource = {
    goal: goal ? goalCards(player, goal) : [],
    mistake: [...mistakeCards(player, mistakes), ...practisedCards(player, deck, 'mistake')],
    leak: [...leaks.flatMap((leak) => leakCards(player, leak)), ...practisedCards(player, deck, 'leak')],
    gap: [...gaps.flatMap(({ line }) => cardAfter(player, line)), ...practisedCards(player, deck, 'gap')],
  };
  const unjudged = [
    ...leaks.flatMap((leak) => leak.unjudged),
    ...gaps.flatMap(({ line, colour }) => player.judge.unjudgedAlong(line, colour)),
    ...[...bySource.goal, ...bySource.leak, ...bySource.gap].flatMap(({ answer }) =>
      player.judge.unjudgedFor(answer),
    ),
  ];
  return { bySource, unjudged };
}
