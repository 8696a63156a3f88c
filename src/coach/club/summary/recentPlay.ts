import { flatMapSteps, type Steps } from '../../../base/steps.js';
import type { Colour } from '../../../chess/colour.js';
import { scoreFor, winningChance } from '../../../chess/evaluation.js';
import { movesOf } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import { round } from '../../../stats/describe.js';
import { distinctBy, groupBy, rankBy } from '../../../stats/group.js';
import { type Skill, TACTICAL_SKILLS } from '../../explain/skill.js';
import { plainSan } from '../../findings/finding.js';
import { type History, playerColourOf, type Suspect } from '../../findings/history.js';
import { skillIn } from '../../findings/skills.js';
import { type Structure, structureOf } from '../../plans/guide/structures.js';
import { structureIn } from '../../plans/reachedStructures.js';
import { type GameRef, gameRef } from '../../player/gameRef.js';
import { type Results, resultsOf } from '../../player/results.js';

/** One side of a pawn structure, with one colour. */
export interface StructureSide extends Pick<Structure, 'name' | 'isMirrored'> {
  readonly colour: Colour;
}

/** A mistake in one game, by the quick search. */
export interface Slip {
  /** Up to and with it. */
  readonly moves: readonly Move[];
  readonly game: GameRef;
  readonly loss: number;
}

interface SkillSlip extends Slip {
  readonly skill: Skill;
}

/** One that is no oversight, in a game that kept those pawns. */
interface StructureSlip extends Slip {
  readonly structure: StructureSide;
  /** The quick search's move is one that the guide names for that structure. */
  readonly missesPlan: boolean;
}

/** What a class's lessons are chosen by. The database stores it, so its fields keep their names. */
export interface RecentPlay {
  /** On Lichess's scale. */
  readonly rating: number;
  /** Those that `slips` are from. */
  readonly games: number;
  /** Of each skill, a game's costliest. */
  readonly slips: readonly SkillSlip[];
  readonly structureSlips: readonly StructureSlip[];
  readonly structures: readonly (StructureSide & Results)[];
}

/** The same for every student, so that the busiest does not set the lesson. Any one structure is rare. */
const RECENT_GAMES = { skills: 50, structures: 150 };
/** Past this, a mistake is an oversight, which any pawns would have allowed. */
const MOST_POSITIONAL_LOSS = 0.15;
/** A position that is lost or won already teaches no opening. */
export const OPEN_CHANCES = { least: 0.35, most: 0.85 };

export function structureKey({ name, isMirrored, colour }: StructureSide): string {
  return `${colour} ${isMirrored} ${name}`;
}

function sideOf({ name, isMirrored }: Structure, colour: Colour): StructureSide {
  return { name, isMirrored, colour };
}

function wasOpen(suspect: Suspect): boolean {
  const chance = winningChance(scoreFor(playerColourOf(suspect), suspect.scan.scores[suspect.played.index]));
  return chance >= OPEN_CHANCES.least && chance <= OPEN_CHANCES.most;
}

function slipOf({ scan, line, played, loss }: Suspect): Slip {
  return { moves: movesOf([...line, played]), game: gameRef(scan.sampled), loss: round(loss, 3) };
}

function skillSlip(suspect: Suspect): SkillSlip[] {
  const skill = skillIn(suspect);
  return skill ? [{ ...slipOf(suspect), skill }] : [];
}

function structureSlip(suspect: Suspect): StructureSlip[] {
  const { scan, played, loss, best } = suspect;
  const structure = structureOf(played.before);
  if (!structure || loss > MOST_POSITIONAL_LOSS || structure !== structureIn(scan.sampled)) return [];
  const [colour, skill] = [playerColourOf(suspect), skillIn(suspect)];
  const missesPlan = structure.note.parts.some(
    (part) => part.kind === 'plan' && part.colour === colour && part.san === plainSan(best[0]),
  );
  const isPositional = skill ? !TACTICAL_SKILLS.includes(skill) : missesPlan;
  return isPositional ? [{ ...slipOf(suspect), structure: sideOf(structure, colour), missesPlan }] : [];
}

export function* recentPlayOf({ player, scans, own }: History): Steps<RecentPlay> {
  const byGame = groupBy(
    rankBy(own.filter(wasOpen), ({ loss }) => loss),
    ({ scan }) => scan,
  );
  const [latest, recent] = [scans.slice(0, RECENT_GAMES.skills), scans.slice(0, RECENT_GAMES.structures)];
  const slips = yield* flatMapSteps(latest, (scan) =>
    distinctBy((byGame.get(scan) ?? []).flatMap(skillSlip), ({ skill }) => skill),
  );
  const structureSlips = yield* flatMapSteps(recent, (scan) =>
    (byGame.get(scan) ?? []).flatMap(structureSlip),
  );
  const reached = recent.flatMap(({ sampled }) => {
    const structure = structureIn(sampled);
    return structure ? { sampled, side: sideOf(structure, sampled.colour) } : [];
  });
  return {
    rating: player.peerGroup.rating,
    games: latest.length,
    slips,
    structureSlips,
    structures: Array.from(groupBy(reached, ({ side }) => structureKey(side)).values(), (group) => ({
      ...group[0].side,
      ...resultsOf(
        player.model.expectation,
        group.map(({ sampled }) => sampled),
      ),
    })),
  };
}
