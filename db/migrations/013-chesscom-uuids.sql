-- A Chess.com game with a UUID in its address was stored under the UUID's first digits, where it replaced others, or
-- under its whole address. An account that has such an id, or fewer games than its months had, is fetched again.
UPDATE archives SET etag = NULL, fetched_at = NULL
WHERE month <> '' AND fetched_at < 9007199254740991 AND account_id IN (
  SELECT account_id FROM (SELECT account_id, sum(games) AS fetched FROM archives GROUP BY account_id)
  WHERE fetched > (SELECT count(*) FROM games WHERE site = 'chesscom' AND white_id = account_id)
                + (SELECT count(*) FROM games WHERE site = 'chesscom' AND black_id = account_id)
  UNION
  SELECT players.value FROM games, json_each(json_array(white_id, black_id)) AS players
  WHERE site = 'chesscom' AND (length(games.id) < 4 OR games.id GLOB '*/????????-????-????-????-????????????*')
);
