import { type ByColour, byColour, type Colour } from '../../chess/colour.js';
import { type Standing, standingOf } from '../../model/fitness/fitness.js';
import { openingCountsOf } from '../../model/players/playerGame.js';
import { type Advice, adviceOn } from '../findings/advice.js';
import { type Finding, ofKind } from '../findings/finding.js';
import type { Gap } from '../findings/gaps.js';
import type { Leak } from '../findings/leaks.js';
import { type ReachedStructure, reachedStructures } from '../plans/reachedStructures.js';
import { type Accuracy, accuracyOf } from '../player/accuracy.js';
import { type Change, changeOf } from '../player/change.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { PeerGroup } from '../player/peerGroup.js';
import { countsOf, type EngineState, type GameCounts, requireGames } from '../player/sample.js';
import { type ScaleReadings, scalesOf } from '../player/scales.js';
import { type Strength, strengthOf } from '../player/strength.js';
import { suggestReport } from '../suggest/suggest.js';
import type { Suggestion } from '../suggest/suggestion.js';
import { type Neighbourhood, neighbourhoodOf } from './neighbourhood.js';
import { type ColourRepertoire, repertoireByColour } from './openingUse.js';
import { type Section, sectionsOf } from './sections.js';
import { type PlayedVariation, variationsOf } from './variations.js';

export interface RepertoireReport extends ByColour<ColourRepertoire>, ScaleReadings {
  readonly player: string;
  readonly games: GameCounts;
  readonly peerGroup: PeerGroup;
  readonly standing: Standing | undefined;
  readonly change: Change | undefined;
  readonly accuracy: Accuracy | undefined;
  readonly strength: Strength | undefined;
  readonly engine: EngineState;
  readonly sections: readonly Section[];
  readonly structures: readonly ReachedStructure[];
  readonly leaks: readonly Advice<Leak>[];
  /** The weakest of the lines whose shortfall could be chance. */
  readonly watch: readonly Advice<Leak>[];
  readonly gaps: readonly Advice<Gap>[];
  readonly suggested: readonly Suggestion[];
  /** These two are made only if they are asked for. */
  readonly variations: () => ByColour<readonly PlayedVariation[]>;
  readonly neighbourhood: (colour: Colour) => Neighbourhood;
}

const NAMED_STRUCTURES = 4;

export function repertoireReport(
  player: CoachedPlayer,
  findings: readonly Finding[],
  engine?: EngineState,
): RepertoireReport {
  const { model, sample, peerGroup, graphs } = player;
  requireGames(sample);
  const { games } = sample;
  const leaks = adviceOn(player, ofKind(findings, 'leak'));
  const gaps = adviceOn(player, ofKind(findings, 'gap'));
  const suggested = suggestReport(player, findings);
  return {
    player: sample.name,
    games: countsOf(sample),
    ...scalesOf(model, games),
    peerGroup,
    standing: standingOf(model.fitness, openingCountsOf(games), peerGroup.rating, peerGroup.speedGroup),
    change: changeOf(model, sample),
    accuracy: accuracyOf(player),
    strength: strengthOf(model.level, games, player.scans),
    engine,
    sections: sectionsOf(player),
    structures: reachedStructures(player).slice(0, NAMED_STRUCTURES),
    leaks: leaks.filter(({ isClear }) => isClear),
    watch: leaks.filter(({ isClear }) => !isClear),
    gaps,
    suggested: suggested.suggestions,
    neighbourhood: (colour) => neighbourhoodOf(player, colour, suggested.suggestions),
    ...repertoireByColour(model, games),
    variations: () => byColour((colour) => variationsOf(graphs, colour)),
  };
}
