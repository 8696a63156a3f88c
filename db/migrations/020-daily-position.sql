-- When the member last switched on Today's message, which then comes for a week even if it is not answered.
ALTER TABLE reminders ADD COLUMN today_asked_at INTEGER NOT NULL DEFAULT 0;
