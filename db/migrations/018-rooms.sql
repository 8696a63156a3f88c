-- A round or a game that a channel plays together. Buttons hold its id, so none is used twice.
CREATE TABLE rooms (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  guild_id TEXT NOT NULL,
  channel_id TEXT NOT NULL,
  -- The host, until they unlink.
  user_id TEXT,
  -- How often it has moved on. Buttons hold this too, so that a second tap or an old button does nothing.
  turn INTEGER NOT NULL DEFAULT 0,
  is_over INTEGER NOT NULL DEFAULT 0,
  -- What happens at due_at: 'step' or 'end'.
  next TEXT NOT NULL DEFAULT 'end',
  due_at INTEGER NOT NULL,
  -- Its latest message, the position of a round that this shows, and the turn at which it was last written.
  message_id TEXT,
  message_page INTEGER NOT NULL DEFAULT 0,
  shown_turn INTEGER NOT NULL DEFAULT -1,
  -- The Activity record, as JSON. It names nobody.
  record TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_room_to_a_channel ON rooms (channel_id) WHERE NOT is_over;

CREATE TABLE room_players (
  room_id INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  user_id TEXT NOT NULL,
  -- It stands for their name, unless is_named.
  number INTEGER NOT NULL,
  is_named INTEGER NOT NULL,
  rating INTEGER,
  PRIMARY KEY (room_id, user_id)
) STRICT;

CREATE TABLE room_votes (
  room_id INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
  turn INTEGER NOT NULL,
  user_id TEXT NOT NULL,
  move INTEGER NOT NULL,
  PRIMARY KEY (room_id, turn, user_id)
) STRICT;
