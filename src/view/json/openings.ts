import { type ByColour, byColour } from '../../chess/colour.js';
import { nextPly } from '../../chess/line.js';
import type { OpeningReport } from '../../coach/explorer/opening.js';
import type { Advice } from '../../coach/findings/advice.js';
import type { Gap } from '../../coach/findings/gaps.js';
import type { Leak } from '../../coach/findings/leaks.js';
import type { Neighbourhood } from '../../coach/openings/neighbourhood.js';
import type { ColourRepertoire } from '../../coach/openings/openingUse.js';
import type { RepertoireReport } from '../../coach/openings/repertoireReport.js';
import type { Section } from '../../coach/openings/sections.js';
import type { Comparison, Outlook } from '../../coach/prep/compare.js';
import type { Correction } from '../../coach/repertoire/correction.js';
import { nodeEco } from '../../model/openings/node.js';
import { STRONG_FROM } from '../../model/tree/peers.js';
import { round } from '../../stats/describe.js';
import {
  accuracyJson,
  correctionJson,
  countsJson,
  footingJson,
  gameRefJson,
  lineResultsJson,
  peersJson,
  resultsJson,
  sansOf,
  scalesJson,
} from './shared.js';

function coloursJson(repertoire: ByColour<ColourRepertoire>): object {
  return byColour((colour) => ({
    games: repertoire[colour].games,
    openings: repertoire[colour].openings.map((each) => ({ name: each.name, ...resultsJson(each) })),
    codes: repertoire[colour].codes.map(({ eco, name, games }) => ({ eco, name, games })),
  }));
}

function sectionJson(section: Section): object {
  return {
    name: section.name,
    ...resultsJson(section),
    chosen: section.chosen.map(lineResultsJson),
    faced: section.faced.map(({ ply, games }) => ({ move: ply.san, games })),
  };
}

function departureJson({
  line,
  played,
  times,
  judgement,
  better,
  strongOnPlayed,
  strongOnBetter,
}: Correction): object {
  return {
    moves: sansOf([...line, played]),
    games: times,
    verdict: judgement.verdict,
    strongerShare: strongOnPlayed?.share ?? 0,
    strongerGames: strongOnPlayed?.games ?? 0,
    instead: [{ move: better.san, share: strongOnBetter?.share ?? 0 }],
  };
}

function leakJson(leak: Advice<Leak>): object {
  const { basis, pointsLost, correction, subject, losses, worstGames } = leak;
  return {
    ...lineResultsJson(leak),
    basis,
    cost: pointsLost,
    departure: correction && departureJson(correction),
    goal: subject && { moves: sansOf(subject.line), branchPly: subject.branchPly },
    losses: losses.map(gameRefJson),
    worstGames: worstGames.map(gameRefJson),
  };
}

function gapJson({ colour, line, times, tried, subject, strongOnAnswer }: Advice<Gap>): object {
  const answer = subject?.line[line.length];
  return {
    colour,
    moves: sansOf(line),
    games: times,
    answers: tried.map(({ move, games }) => ({ move: nextPly(line, move).san, games })),
    advice: answer && {
      move: answer.san,
      share: strongOnAnswer?.share ?? 0,
      isOwn: tried.some(({ move }) => move === answer.move),
    },
  };
}

function neighbourhoodJson({ openings, links }: Neighbourhood): object {
  return {
    openings: openings.map(({ name, node, games, afterTen, suggested }) => ({
      name,
      eco: nodeEco(node),
      games,
      chanceAfterMove10: afterTen?.value,
      suggested: suggested?.san,
    })),
    links,
  };
}

export function repertoireJson(report: RepertoireReport): object {
  const { player, games, peerGroup, standing, change, sections, leaks, watch, gaps, suggested } = report;
  return {
    player,
    games: countsJson(games),
    ...scalesJson(report),
    footing: footingJson(peerGroup),
    standing: standing && {
      percentile: standing.percentile,
      interval: standing.interval,
      peers: { ...peersJson(standing.peers), players: standing.peers.players },
    },
    change: change && {
      recentGames: change.recentGames,
      earlierGames: change.earlierGames,
      fitness: change.fitness,
      level: change.level,
    },
    accuracy: accuracyJson(report.accuracy),
    strength: report.strength
      ? { value: report.strength.value, margin: report.strength.margin, games: report.strength.games }
      : null,
    sections: sections.map(sectionJson),
    structures: report.structures.map((each) => ({
      name: each.structure.name,
      colour: each.colour,
      chanceAfterTen: each.afterTen?.value,
      ...resultsJson(each),
    })),
    leaks: leaks.map(leakJson),
    watch: watch.map(leakJson),
    gaps: gaps.map(gapJson),
    strongerFrom: STRONG_FROM,
    suggested: suggested.map(({ colour, eco, line, branchPly, isSecondWeapon }) => ({
      colour,
      eco,
      moves: sansOf(line),
      branchPly,
      isSecondWeapon,
    })),
    map: byColour((colour) => neighbourhoodJson(report.neighbourhood(colour))),
    ...coloursJson(report),
  };
}

function preparationJson({ meetings, targets }: Outlook): object {
  return {
    meetings: meetings.map(({ line, name, chance, opponent, warning }) => ({
      moves: sansOf(line),
      name,
      chance: round(chance, 3),
      opponent: opponent && resultsJson(opponent),
      warning: warning && correctionJson(warning),
    })),
    targets: targets.map((target) => ({
      ...lineResultsJson(target),
      isLeak: target.isLeak,
      newPly: target.novelty?.index,
      warning: target.warning && correctionJson(target.warning),
    })),
  };
}

export function comparisonJson({ players, shared, preparation }: Comparison): object {
  return {
    players: players.map((each) => ({
      player: each.player,
      games: countsJson(each.games),
      ...scalesJson(each),
      ...coloursJson(each),
    })),
    shared: shared.map(({ colour, name, games }) => ({ colour, name, games })),
    preparation: byColour((colour) => preparationJson(preparation[colour])),
  };
}

export function openingJson(report: OpeningReport): object {
  const { eco, name, line, isPastName, colour, community, related, complexity, groups, narrowness, own } =
    report;
  return {
    eco,
    name,
    moves: sansOf(line),
    mainLine: sansOf(report.mainLine),
    other: report.other && { eco: report.other.eco, name: report.other.name },
    isPastBook: isPastName,
    colour,
    community,
    related,
    complexity,
    groups,
    narrowness,
    own,
  };
}
