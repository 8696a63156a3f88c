import { describe, expect, test } from 'vitest';
import { faultInClaim, faultsInExplained } from '../support/claims/index.js';
import {
  explained,
  HANGING_KNIGHT,
  LOOSE_PAWN,
  PINNED_QUEEN,
  QUEEN_FORK,
  SCHOLARS_MATE,
} from '../support/explained.js';
import { faultInReason } from '../support/reasons.js';

describe('the check', () => {
  const changed = (claim, key, change) => ({ ...claim, [key]: [{ ...claim[key][0], ...change }] });
  const withLine = (claim, line) => ({ ...claim, proof: { ...claim.proof, line } });

  test.each([
    ['unknown kind', HANGING_KNIGHT, (claim) => ({ ...claim, kind: 'looksUgly' })],
    ['the line wins 3', HANGING_KNIGHT, (claim) => ({ ...claim, won: ['rook'] })],
    ['other pieces are taken', HANGING_KNIGHT, (claim) => ({ ...claim, won: ['bishop'] })],
    ['no mate', HANGING_KNIGHT, (claim) => ({ ...claim, kind: 'allowsMate' })],
    ['Qxg6 is illegal', HANGING_KNIGHT, (claim) => withLine(claim, ['Ng5', 'Qxg6'])],
    ["not the engine's line", HANGING_KNIGHT, (claim) => withLine(claim, ['Ng5', 'Qxg5', 'h3'])],
    [
      'the actor is not there',
      HANGING_KNIGHT,
      (claim) => ({ ...claim, actor: { role: 'rook', square: 'g5' } }),
    ],
    ['unknown kind of tactic', HANGING_KNIGHT, (claim) => changed(claim, 'tactics', { kind: 'windmill' })],
    [
      'the exchange is not over',
      PINNED_QUEEN,
      (claim) => ({ ...withLine(claim, claim.proof.line.slice(0, 4)), given: [] }),
    ],
    [
      'a target is not attacked',
      QUEEN_FORK,
      (claim) =>
        changed(claim, 'tactics', {
          targets: [
            { role: 'king', square: 'e1' },
            { role: 'rook', square: 'h1' },
          ],
        }),
    ],
    ['the front piece is no dearer', PINNED_QUEEN, (claim) => changed(claim, 'tactics', { kind: 'skewer' })],
    ['it is no mate', LOOSE_PAWN, (claim) => ({ ...claim, threat: { ...claim.threat, kind: 'mate' } })],
  ])('notices a tampered claim: %s', (fault, lines, tamper) => {
    const json = explained(...lines);
    expect(faultInClaim(json.claims[0], json)).toBeUndefined();
    expect(faultInClaim(tamper(json.claims[0]), json)).toContain(fault);
  });

  test('notices a fault that the better line has too', () => {
    const json = { ...explained(...LOOSE_PAWN), betterLine: ['a6', 'Nxe5', 'd6', 'Nf3'], betterClaims: [] };
    expect(faultsInExplained(json)).toEqual([expect.stringContaining('the better move loses as much')]);
  });

  test('notices a false merit of the better move', () => {
    const json = changed(explained(...SCHOLARS_MATE), 'betterClaims', { kind: 'castles' });
    expect(faultsInExplained(json)).toEqual(['castles g6: it does not castle']);
  });

  test('notices a false reason', () => {
    const json = explained(...HANGING_KNIGHT);
    const faultWith = (change) => faultInReason({ ...json, reason: { ...json.reason, ...change } });
    expect([
      faultWith({ won: ['rook'] }),
      faultWith({ kind: 'allowsMate' }),
      faultWith({ line: ['Ng5', 'Nh6'] }),
    ]).toEqual(['the line wins 3', 'no mate', "it is not the engine's line"]);
  });
});
