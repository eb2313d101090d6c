CREATE TABLE port (
  fabric TEXT, slot INTEGER,
  guid TEXT NOT NULL,
  port INTEGER NOT NULL,
  PRIMARY KEY (fabric, slot)
) WITHOUT ROWID;
CREATE UNIQUE INDEX port_by_name ON port (fabric, guid, port);

CREATE TABLE watched (
  fabric TEXT, from_ms INTEGER,
  to_ms INTEGER NOT NULL,
  PRIMARY KEY (fabric, from_ms)
) WITHOUT ROWID;

CREATE TABLE step (
  id INTEGER PRIMARY KEY,
  fabric TEXT NOT NULL,
  hourly INTEGER NOT NULL,
  from_ms INTEGER NOT NULL,
  to_ms INTEGER NOT NULL,
  bytes INTEGER NOT NULL
);
CREATE INDEX step_by_time ON step (fabric, hourly, to_ms);

-- id is step * 32768 + measure * 4096 + slot / 1000.
CREATE TABLE block (id INTEGER PRIMARY KEY, codes BLOB NOT NULL);

CREATE TABLE error (
  fabric TEXT NOT NULL,
  guid TEXT NOT NULL,
  port INTEGER NOT NULL,
  counter TEXT NOT NULL,
  from_ms INTEGER NOT NULL,
  to_ms INTEGER NOT NULL,
  amount INTEGER NOT NULL,
  total INTEGER NOT NULL
);
CREATE INDEX error_by_time ON error (to_ms);
CREATE INDEX error_by_port ON error (guid, port, to_ms);

CREATE TABLE finding (
  fabric TEXT NOT NULL,
  key TEXT NOT NULL,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  text TEXT NOT NULL,
  ports TEXT NOT NULL,
  behind TEXT NOT NULL,
  from_ms INTEGER NOT NULL,
  to_ms INTEGER
);
CREATE INDEX finding_by_end ON finding (to_ms, key);
