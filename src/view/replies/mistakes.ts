import type { Ply } from '../../chess/line.js';
import { chosenMovesIn, findingId, type MistakeFinding } from '../../coach/findings/finding.js';
import type { MistakesReport } from '../../coach/findings/findings.js';
import { accuracyText, scanText } from '../accuracyWords.js';
import { joined, moveSpan } from '../lineWords.js';
import { ARROWS_LEGEND } from '../mistakeWords.js';
import { type Button, type Page, type Reply, type RichText, rich } from '../reply.js';
import { counted, gamesFooter } from '../words.js';
import { goalButtons } from './goal.js';
import { learningButtons, subjectOf } from './lineButtons.js';
import { findingCard, findingText } from './mistakeFindings.js';

/** What a button's first word may be, beside a finding's id. Old messages keep their buttons, so these never change. */
export const MISTAKE_ACTIONS = { first: '', overview: '*', keep: '+', undo: '-' } as const;

const LISTED_FINDINGS = 10;

function button(label: string, id: string): Button {
  return { label, command: 'mistakes', state: [id], isInPlace: true };
}

function progressText({ engine, scannedGames, games }: MistakesReport): RichText | undefined {
  return scanText(engine, scannedGames, games.used);
}

function gamesWords({ player, games, scannedGames }: MistakesReport): string {
  const older = scannedGames - games.used;
  return `${player}: ${gamesFooter(games)}${older > 0 ? `, and ${older} before them` : ''}`;
}

function actionButtons(finding: MistakeFinding): Button[] {
  const keep =
    chosenMovesIn(finding).length > 0
      ? [button('I play this on purpose', MISTAKE_ACTIONS.keep + findingId(finding))]
      : [];
  if (finding.kind === 'gambit') return keep;
  const subject = subjectOf((finding.kind === 'position' ? finding : finding.examples[0]).mistake);
  return [
    ...learningButtons(subject),
    ...(finding.kind === 'position' ? goalButtons('Make it my goal', subject) : []),
    ...keep,
  ];
}

function findingReply(report: MistakesReport, index: number): Reply {
  const { findings, engine } = report;
  const finding = findings[index];
  const card = findingCard(finding);
  const stepTo = (label: string, at: number): Button[] =>
    findings[at] ? [button(label, findingId(findings[at]))] : [];
  const isSoundGambit = finding.kind === 'gambit' && !finding.mistake;
  const notes = [
    `${index + 1} of ${findings.length}.`,
    ...(isSoundGambit ? [] : [ARROWS_LEGEND]),
    ...('examples' in finding
      ? ['The counts are by a quick search, and the games named by a deeper one.']
      : []),
    ...(index === 0 ? [gamesWords(report)] : []),
  ];
  const buttons = [
    ...stepTo('Next', index + 1),
    ...stepTo('Back', index - 1),
    ...actionButtons(finding),
    button('Accuracy and all findings', MISTAKE_ACTIONS.overview),
  ];
  return {
    text: index === 0 ? progressText(report) : undefined,
    cards: [
      {
        ...card,
        picture: card.picture && { ...card.picture, name: `mistake-${index + 1}` },
        footer: notes.join(' '),
      },
    ],
    // The next update would replace whatever a button had opened.
    buttons: engine === 'working' ? [] : buttons,
  };
}

function nothingReply(report: MistakesReport): Reply {
  const isWorking = report.engine === 'working';
  const isComplete = progressText(report) === undefined;
  return {
    text: progressText(report),
    cards: [
      {
        title: isComplete ? 'No mistake keeps coming back' : 'Nothing found so far',
        paragraphs: isComplete
          ? [rich`In the first twelve moves, you repeat no mistake and miss no move often enough to show.`]
          : [],
        footer: gamesWords(report),
      },
    ],
    buttons: isWorking ? [] : [button('Accuracy', MISTAKE_ACTIONS.overview)],
  };
}

function overviewReply(report: MistakesReport): Reply {
  const { findings, accuracy, deliberateMoves } = report;
  const listed = findings.slice(0, LISTED_FINDINGS);
  const rest = findings.length - listed.length;
  return {
    cards: [
      {
        title: `The opening mistakes of ${report.player}`,
        paragraphs: [
          accuracy
            ? accuracyText(accuracy)
            : rich`Opening accuracy needs games that Stockfish has been through.`,
          ...listed.map((finding, i) => rich`${i + 1}) ${findingText(finding)}`),
          ...(rest > 0 ? [rich`And ${rest} more.`] : []),
          ...(deliberateMoves > 0
            ? [rich`Left out: ${counted(deliberateMoves, 'move')} that you play on purpose.`]
            : []),
        ],
        footer: findings.length > 0 ? 'The most valuable first, with their games in brackets.' : undefined,
      },
    ],
    buttons: [
      ...listed.map((finding, i) => button(String(i + 1), findingId(finding))),
      ...(deliberateMoves > 0 ? [button('Judge those moves again', MISTAKE_ACTIONS.undo)] : []),
    ],
  };
}

export function mistakesPages(report: MistakesReport): Page[] {
  const pages = report.findings.map((finding, i) => ({
    id: findingId(finding),
    reply: (): Reply => findingReply(report, i),
  }));
  return [
    ...(pages.length > 0 ? pages : [{ id: MISTAKE_ACTIONS.first, reply: (): Reply => nothingReply(report) }]),
    { id: MISTAKE_ACTIONS.overview, reply: () => overviewReply(report) },
  ];
}

export function deliberateReply(plies: readonly Ply[], id: string): Reply {
  return {
    isPrivate: true,
    text: rich`Noted: you play ${joined(plies.map(moveSpan), ', ')} on purpose, and no screen will correct that.`,
    buttons: [
      button('Back to my mistakes', MISTAKE_ACTIONS.first),
      button('Undo', MISTAKE_ACTIONS.undo + id),
    ],
  };
}
