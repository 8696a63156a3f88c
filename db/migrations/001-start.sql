-- Times are epoch milliseconds. Discord's ids are 64-bit, so they are text.

CREATE TABLE accounts (
  site TEXT NOT NULL,
  id TEXT NOT NULL,
  -- Every game begun from covered_from to covered_to is stored.
  covered_from INTEGER,
  covered_to INTEGER,
  has_all_history INTEGER NOT NULL DEFAULT 0,
  synced_at INTEGER,
  PRIMARY KEY (site, id)
) STRICT;

CREATE TABLE games (
  site TEXT NOT NULL,
  id TEXT NOT NULL,
  white_id TEXT,
  black_id TEXT,
  played_at INTEGER NOT NULL,
  is_ongoing INTEGER NOT NULL,
  -- The Game record, as JSON.
  record TEXT NOT NULL,
  PRIMARY KEY (site, id)
) STRICT;

CREATE INDEX games_by_white ON games (site, white_id, played_at);
CREATE INDEX games_by_black ON games (site, black_id, played_at);

CREATE TABLE links (
  user_id TEXT NOT NULL,
  site TEXT NOT NULL,
  account_id TEXT NOT NULL,
  account_name TEXT NOT NULL,
  PRIMARY KEY (user_id, site)
) STRICT;

CREATE TABLE board_members (
  guild_id TEXT NOT NULL,
  user_id TEXT NOT NULL,
  PRIMARY KEY (guild_id, user_id)
) STRICT;

CREATE TABLE guilds (
  id TEXT PRIMARY KEY,
  channel_id TEXT,
  -- The latest weekly post is due after this.
  posted_at INTEGER NOT NULL
) STRICT;

-- What each Discord application was last told its commands are.
CREATE TABLE registrations (
  application_id TEXT PRIMARY KEY,
  digest TEXT NOT NULL
) STRICT;
