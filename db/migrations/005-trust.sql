-- Whether a second export has confirmed that has_all_history: one can end early without any sign.
ALTER TABLE accounts ADD COLUMN is_history_confirmed INTEGER NOT NULL DEFAULT 0;

-- What posted_week was before, to go back to if it was written while the clock was wrong.
ALTER TABLE guilds ADD COLUMN previous_week INTEGER NOT NULL DEFAULT 0;
