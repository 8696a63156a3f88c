import type { Database } from './open.js';

export function registeredDigest(db: Database, applicationId: string): string | undefined {
  return db
    .prepare<[string], string>('SELECT digest FROM registrations WHERE application_id = ?')
    .pluck()
    .get(applicationId);
}

export function saveRegistration(db: Database, applicationId: string, digest: string): void {
  db.prepare('INSERT OR REPLACE INTO registrations (application_id, digest) VALUES (?, ?)').run(
    applicationId,
    digest,
  );
}

export function registeredApplications(db: Database): string[] {
  return db.prepare<[], string>('SELECT application_id FROM registrations').pluck().all();
}
