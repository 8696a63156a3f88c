import type { Line } from '../../chess/line.js';
import { findingId } from '../../coach/findings/finding.js';
import type { MistakesReport } from '../../coach/findings/findings.js';
import type { Clash } from '../../coach/repertoire/chosenMoves.js';
import { toLearn } from '../../coach/repertoire/lineToLearn.js';
import { accuracyText, scanText } from '../accuracyWords.js';
import { joined, moveSpan } from '../lineWords.js';
import { MARKS_LEGEND } from '../pictures/marks.js';
import { asRow, type Button, type Page, type Reply, type RichText, rich, type Verbosity } from '../reply.js';
import { counted, gamesFooter } from '../words.js';
import { attemptButtons } from './attempt.js';
import { briefFindingReply } from './briefFinding.js';
import { clashReply } from './clash.js';
import { goalButtons } from './goal.js';
import { correctionButtons } from './lineButtons.js';
import { findingEmbed, findingText } from './mistakeFindings.js';
import { TODAY_BUTTON } from './weekButtons.js';

/** What a button's first word may be, beside a finding's id. Old messages keep their buttons, so these never change. */
export const MISTAKE_ACTIONS = { first: '', overview: '*', keep: '?', keepAnyway: '+', undo: '-' } as const;

const LISTED_FINDINGS = 10;
const ORDER_NOTE =
  'In order of what you can win back: one move is easier to fix than a habit, so it may come before a habit that costs more. The number of games is in brackets.';

function button(label: string, id: string): Button {
  return { label, command: 'mistakes', state: [id], isInPlace: true };
}

function progressText({ engine, scannedGames, games }: MistakesReport): RichText | undefined {
  return scanText(engine, scannedGames, games.used);
}

function gamesWords({ player, games }: MistakesReport, form: Verbosity = 'full'): string {
  return `${player}: ${gamesFooter(games, form)}`;
}

function findingButtons({ findings }: MistakesReport, index: number): Button[] {
  const finding = findings[index];
  const stepTo = (label: string, at: number): Button[] =>
    findings[at] ? [button(label, findingId(findings[at]))] : [];
  const steps = [...stepTo('Next', index + 1), ...stepTo('Back', index - 1)];
  const keep = button('I play this on purpose', MISTAKE_ACTIONS.keep + findingId(finding));
  const overview = button('Accuracy and all findings', MISTAKE_ACTIONS.overview);
  if (finding.kind === 'gambit')
    return [...stepTo('Next', index + 1), overview, ...stepTo('Back', index - 1), keep];
  const [mistake] = finding.mistakes;
  const goal = goalButtons('Make it my goal', toLearn(mistake.line, mistake.better));
  return [
    [...attemptButtons(mistake, finding.mistakes.at(1)), ...steps],
    correctionButtons(mistake),
    [...(finding.kind === 'position' ? [...goal, keep] : []), overview],
  ].flatMap(asRow);
}

function findingReply(report: MistakesReport, index: number): Reply {
  const { findings } = report;
  const around = {
    text: index === 0 ? progressText(report) : undefined,
    buttons: findingButtons(report, index),
  };
  const games = index === 0 ? ` ${gamesWords(report, 'brief')}` : '';
  return briefFindingReply(findings[index], around, `${index + 1} of ${findings.length}.${games}`);
}

function findingDetails(report: MistakesReport, index: number): Reply {
  const { findings } = report;
  const finding = findings[index];
  const embed = findingEmbed(finding);
  const notes = [
    `${index + 1} of ${findings.length}.`,
    ...(finding.kind === 'gambit' ? [] : [MARKS_LEGEND]),
    ...(finding.kind !== 'position' && finding.kind !== 'gambit'
      ? ['The counts are by a quick search, and the games named by a deeper one.']
      : []),
    ...(index === 0 ? [gamesWords(report)] : []),
  ];
  return {
    text: index === 0 ? progressText(report) : undefined,
    embeds: [
      {
        ...embed,
        picture: embed.picture && { ...embed.picture, name: `mistake-${index + 1}` },
        footer: notes.join(' '),
      },
    ],
  };
}

function nothingReply(report: MistakesReport): Reply {
  const isWorking = report.engine === 'working';
  const isComplete = progressText(report) === undefined;
  return {
    text: progressText(report),
    embeds: [
      {
        title: isComplete ? 'No mistake keeps coming back' : 'Nothing found so far',
        paragraphs: isComplete
          ? [rich`In the first twelve moves, nothing that you repeat costs enough to be worth your time.`]
          : [],
        footer: gamesWords(report),
      },
    ],
    buttons: isWorking ? [] : [TODAY_BUTTON, button('Accuracy', MISTAKE_ACTIONS.overview)],
  };
}

function overviewReply(report: MistakesReport): Reply {
  const { findings, deliberateMoves } = report;
  const accuracy = report.accuracy();
  const listed = findings.slice(0, LISTED_FINDINGS);
  const rest = findings.length - listed.length;
  return {
    embeds: [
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
        footer: findings.length > 0 ? ORDER_NOTE : undefined,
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
    details: (): Reply => findingDetails(report, i),
    isDraft: report.engine === 'working',
  }));
  return [
    ...(pages.length > 0 ? pages : [{ id: MISTAKE_ACTIONS.first, reply: (): Reply => nothingReply(report) }]),
    { id: MISTAKE_ACTIONS.overview, reply: () => overviewReply(report) },
  ];
}

export function deliberateText(lines: readonly Line[]): RichText {
  const moves = joined(lines.flatMap((line) => line.slice(-1)).map(moveSpan), ', ');
  return rich`Noted: you play ${moves} on purpose, and I won't flag it again.`;
}

/** With clashes, nothing has been noted yet. */
export function deliberateReply(lines: readonly Line[], id: string, clashes: readonly Clash[]): Reply {
  if (clashes.length > 0)
    return clashReply(clashes, [button('Take the new move', MISTAKE_ACTIONS.keepAnyway + id)]);
  return {
    isPrivate: true,
    text: deliberateText(lines),
    buttons: [
      button('Back to my mistakes', MISTAKE_ACTIONS.first),
      button('Undo', MISTAKE_ACTIONS.undo + id),
    ],
  };
}
