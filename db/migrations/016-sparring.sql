-- Buttons hold a game's id, so none is used twice.
CREATE TABLE sparring_games (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  user_id TEXT NOT NULL,
  -- How often it has changed. Buttons hold this too, so that a second tap or an old button makes no move.
  version INTEGER NOT NULL,
  -- The SparringGame record, as JSON.
  record TEXT NOT NULL
) STRICT;
CREATE INDEX sparring_games_by_user ON sparring_games (user_id);
