import type { RepertoireReport } from '../../coach/openings/repertoireReport.js';
import type { ReachedStructure } from '../../coach/plans/reachedStructures.js';
import { afterTenText, isUnclear, stanceWord } from '../accuracyWords.js';
import { resultsText } from '../lineWords.js';
import { type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName } from '../words.js';
import { planButton } from './planCard.js';

const IN_SUMMARY = 2;

function nameOf({ structure, colour }: ReachedStructure): string {
  return `${structure.name} as ${colourName(colour)}`;
}

export function structuresSummary({ structures }: RepertoireReport): RichText[] {
  const named = structures
    .slice(0, IN_SUMMARY)
    .map(
      (each) =>
        `${nameOf(each)}${each.afterTen && !isUnclear(each.afterTen) ? `, where you stand ${stanceWord(each.afterTen)}` : ''}`,
    );
  return named.length > 0 ? [rich`${strong('Your usual pawn structures')}: ${named.join('; ')}.`] : [];
}

function structureText(reached: ReachedStructure): RichText {
  const { structure, afterTen } = reached;
  const stance = afterTen ? rich`You stand ${afterTenText(afterTen)}, and` : 'You';
  return rich`• ${strong(nameOf(reached))}: ${structure.kind}. ${stance} score ${resultsText(reached)}.`;
}

export function structuresReply({ player, structures }: RepertoireReport): Reply {
  return {
    embeds: [
      {
        title: `The pawn structures of ${player}`,
        paragraphs: structures.map(structureText),
        footer: 'By the pawns after move 8. A button shows the plan in the latest such game.',
      },
    ],
    buttons: structures.map((each) => planButton(`Plan: ${nameOf(each)}`, each.colour, each.line)),
  };
}
