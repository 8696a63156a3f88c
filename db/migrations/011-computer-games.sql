-- Games against Chess.com's bots and its coach were stored as games against people, without the Event that tells them.
-- They are unrated, so the months that have an unrated game are fetched again, unless they are gone for good.
UPDATE archives SET etag = NULL, fetched_at = NULL
WHERE fetched_at < 9007199254740991 AND (account_id, month) IN (
  SELECT players.value, strftime('%Y/%m', played_at / 1000 + later.value, 'unixepoch')
  -- A game is filed under the month in which it ended.
  FROM games, json_each(json_array(white_id, black_id)) AS players, json_each('[0, 86400]') AS later
  WHERE site = 'chesscom' AND record ->> 'rated' IS NOT 1
);

-- Those that their address or a name gives away are corrected at once.
UPDATE games SET record = json_set(record, '$.players.white.kind', 'ai', '$.players.black.kind', 'ai')
WHERE site = 'chesscom' AND record ->> 'rated' IS NOT 1 AND (
  id LIKE '%/computer/%'
  OR (record ->> 'timeControl' IS NULL AND (white_id LIKE 'coach-%' OR black_id LIKE 'coach-%' OR white_id LIKE '%-bot' OR black_id LIKE '%-bot'))
);
