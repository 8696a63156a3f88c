import { readFileSync } from 'node:fs';
import { EXPIRY_DAYS } from '../../../db/forget.js';
import { packagePath } from '../../base/package.js';

export function privacyPolicy(): { page: string; expiryDays: number } {
  return { page: readFileSync(packagePath('docs', 'privacy.md'), 'utf8'), expiryDays: EXPIRY_DAYS };
}
