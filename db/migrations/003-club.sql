-- When somebody last asked for the account's games. Those of an account that nobody has linked expire.
ALTER TABLE accounts ADD COLUMN asked_at INTEGER NOT NULL DEFAULT 0;
UPDATE accounts SET asked_at = coalesce(synced_at, 0);

-- The code that the owner has yet to put in their profile.
ALTER TABLE links ADD COLUMN code TEXT;
ALTER TABLE links ADD COLUMN code_expires_at INTEGER;
ALTER TABLE links ADD COLUMN is_proven INTEGER NOT NULL DEFAULT 0;
-- Whether the site last said that the account is closed or flagged, and when it was asked.
ALTER TABLE links ADD COLUMN is_barred INTEGER NOT NULL DEFAULT 0;
ALTER TABLE links ADD COLUMN checked_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX links_by_account ON links (site, account_id);

-- When Discord last said that they are still in the server.
ALTER TABLE board_members ADD COLUMN seen_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX board_members_by_user ON board_members (user_id);

-- Accounts that an admin has taken off a server's board.
CREATE TABLE board_removals (
  guild_id TEXT NOT NULL,
  site TEXT NOT NULL,
  account_id TEXT NOT NULL,
  -- Who had linked it, until they ask to be forgotten.
  user_id TEXT,
  PRIMARY KEY (guild_id, site, account_id)
) STRICT;

-- 0 is Monday.
ALTER TABLE guilds ADD COLUMN weekday INTEGER NOT NULL DEFAULT 0;
ALTER TABLE guilds ADD COLUMN hour INTEGER NOT NULL DEFAULT 9;
ALTER TABLE guilds ADD COLUMN time_zone TEXT NOT NULL DEFAULT 'UTC';
ALTER TABLE guilds ADD COLUMN speed TEXT;
ALTER TABLE guilds ADD COLUMN needs_proof INTEGER NOT NULL DEFAULT 1;
-- Weeks are counted from Monday 5 January 1970, in the server's own time zone.
ALTER TABLE guilds ADD COLUMN posted_week INTEGER NOT NULL DEFAULT 0;
UPDATE guilds SET posted_week = (posted_at - unixepoch('1970-01-05 09:00') * 1000) / 604800000;
ALTER TABLE guilds DROP COLUMN posted_at;
ALTER TABLE guilds ADD COLUMN has_posted INTEGER NOT NULL DEFAULT 0;
UPDATE guilds SET has_posted = 1;
-- Set from just before a post is sent until its fate is known.
ALTER TABLE guilds ADD COLUMN sending_week INTEGER;
ALTER TABLE guilds ADD COLUMN sending_at INTEGER;
ALTER TABLE guilds ADD COLUMN sending_channel_id TEXT;
-- Why the last post failed, and when.
ALTER TABLE guilds ADD COLUMN trouble TEXT;
ALTER TABLE guilds ADD COLUMN trouble_at INTEGER;

CREATE TABLE goals (
  user_id TEXT PRIMARY KEY,
  colour TEXT NOT NULL,
  -- The line from move 1, as a JSON array, and the index of the move that makes a game count.
  moves TEXT NOT NULL,
  branch_ply INTEGER NOT NULL,
  set_at INTEGER NOT NULL,
  is_shared INTEGER NOT NULL
) STRICT;

CREATE TABLE drills (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  user_id TEXT NOT NULL,
  -- The board's hash.
  position INTEGER NOT NULL,
  -- The Exercise record, as JSON.
  exercise TEXT NOT NULL,
  -- Right answers in a row, and all answers.
  streak INTEGER NOT NULL DEFAULT 0,
  answers INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER NOT NULL,
  -- Set while it is the question on the player's screen.
  is_asked INTEGER NOT NULL DEFAULT 0,
  UNIQUE (user_id, position)
) STRICT;
